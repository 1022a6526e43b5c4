"""Reading the files that GMs already have."""
