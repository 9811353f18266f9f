"""Readers of dumps, archives and exports: each splits a file cheaply, and parses one record at a time."""
