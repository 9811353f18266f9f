"""The one compression that bodies and texts travel and rest in."""

from backports import zstd

LEVEL = 1  # Higher levels cost twice the time to save a tenth of the space.


def pack(data: bytes) -> bytes:
    return zstd.compress(data, LEVEL)


def unpack(packed: bytes) -> bytes:
    return zstd.decompress(packed)
