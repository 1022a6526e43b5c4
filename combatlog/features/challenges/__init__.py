"""Contesting an entry, and the GM's verdict on that."""
