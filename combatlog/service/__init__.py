"""The use cases. Commands, the server and the Python API all come through here."""
