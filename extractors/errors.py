"""The base of every exception that Entrawl raises on purpose."""


class EntrawlError(Exception):
    """Something that Entrawl needs is broken. The message names it and the next step."""


class InputError(EntrawlError):
    """The caller's arguments, settings or files cannot be used."""
