"""What a game's importers are made of. They are given text, and open no file."""
