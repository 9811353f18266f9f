"""Lyrics: finding them on any page, and letting the copies correct each other."""

from extractors.lyrics.extract import Extraction, extract_lyrics, has_verse

__all__ = ["Extraction", "extract_lyrics", "has_verse"]
