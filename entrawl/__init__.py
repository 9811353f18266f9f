"""Ranked, dated URIs for a name, consensus lyrics for a song, and categories for lists of names."""
