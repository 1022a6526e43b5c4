"""What-if, amend and void."""
