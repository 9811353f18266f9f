"""What reading a file gives, before it is split into records."""

from collections.abc import Iterable

from msgspec import Struct


class Block(Struct):
    data: bytes
    member: int | None = None  # The offset of the compressed member that this block opens.
    start: int | None = None  # The offset, if there is one, from which reading gives this block first.


class Gap(Struct):
    """Bytes are missing here."""

    offset: int
    cut_off: bool


class Restart(Struct):
    """Among records: reading from `offset` gives those that follow. Before blocks: that has been done."""

    offset: int
    line: int


Blocks = Iterable[Block | Gap | Restart]
