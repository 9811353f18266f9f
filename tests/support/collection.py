"""Small collections, written as an import would write them."""

from extractors.uris import unify
from uristore.rows import save
from uristore.subjects import Link, Subject, name_rows
from uristore.votes import Vote, year_bits


def subject(key, label, kind=None, fame=0, aliases=(), of=None):
    link = [Link(key, of)] if of else []
    return [Subject(key, label, kind, fame=fame), *name_rows(key, [label], aliases), *link]


def vote(key, url, source, value, years=(), **more):
    uri = unify(url if "://" in url else f"http://{url}")
    return Vote(
        key, uri.key, source, uri.url, value, 1_600_000_000, 1_700_000_000, years=year_bits(years), **more
    )


def fill(store, *rows):
    with store.write() as connection:
        save(connection, rows)
