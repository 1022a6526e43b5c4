"""What any game is decided with. `core` is the model, and the rest is what it is made of."""
