"""Bytes or a stream in, typed values out. Nothing here opens a socket or a database."""
