"""A fight as a series of entries: correcting it, checking it, and what the players know of it."""
