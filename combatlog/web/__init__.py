"""The server: parse a request, call a use case, render."""
