"""An attack, from its declaration to its dice for damage. `attack` is where it begins."""
