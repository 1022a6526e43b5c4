"""A fight as a story in plain sentences, made from its events by rules."""
