"""Starting, ending, listing and renaming game sessions."""
