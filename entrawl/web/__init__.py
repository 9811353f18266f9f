"""The explorer and the HTTP API: thin layers over the Python API."""
