"""A fight as the players know it. It is built up from what was done in the open.

`story` says which entries they know of, and in which revision. `watcher` folds only those, so a
secret is never in the state to be taken out. `sight` gives what can be seen of an NPC, and
`watching` keeps up with a fight that is going on.

Three things are taken from the true fight: the time, the pools of the players' own characters,
and whether a roll of theirs is still owed.
"""
