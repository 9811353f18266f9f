"""Imports: a process pool parses files, and one writer commits rows with a checkpoint."""
