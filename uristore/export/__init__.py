"""Writing the store out, in formats that other programs read."""
