"""The one way in. Every door parses what it is given, asks a `Table`, and shows the reply."""
