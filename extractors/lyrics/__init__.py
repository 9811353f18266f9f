"""Lyrics: finding them on any page, and letting the copies correct each other."""
