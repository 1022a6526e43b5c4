"""The rules, as pure functions: no I/O, clock, randomness or floats.

    action + dice --decide--> events --evolve--> state

Read `system` first, then `decide`, then one game's package.
"""
