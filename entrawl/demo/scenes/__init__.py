"""One scene for each job. Its `build(web, folder)` adds pages and files, and says what to run."""

from msgspec import Struct


class Scene(Struct):
    question: str
    commands: list[list[str]]  # Run in the demo's folder.
    to_try: list[str]  # Commands that work on the results afterwards.
