"""The rules, as pure functions: no I/O, clock or randomness, and no floats in any result.

    action + dice --decide--> events --evolve--> state

Read `game` first, then `decide` and `kernel.core`, then one game's package.
"""
