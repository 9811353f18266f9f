"""Work that tests hand to other processes."""

from uristore.store import Store


def id_of(url):
    return Store(url).id
