"""The snippets behind a run's counts, cut from the stored documents when they are asked for."""

from functools import cached_property, lru_cache
from itertools import pairwise

from sqlalchemy import Connection, select

from extractors.cooccurrence.lists import Names
from extractors.cooccurrence.reading import Reader, page_text
from extractors.cooccurrence.results import Answer, Run, Snippet
from extractors.errors import InputError
from extractors.mentions import Mention
from extractors.snippets import around
from uristore import documents
from uristore.cooccurrence import Passage, pairs_of, vocabulary_of
from uristore.schema.cooccurrence import passages

PAGES_HELD = 1000  # An export comes back to the same pages for pair after pair.


class Evidence:
    def __init__(self, connection: Connection, run: Run) -> None:
        self._connection = connection
        self._run = run
        self.vocabulary = vocabulary_of(connection, run)
        self._page = lru_cache(PAGES_HELD)(self._read_page)

    def term(self, name: str) -> int:
        """Of a name that is in several lists: the instance, or else the category."""
        names, terms = self._index
        if (listed := names.get(name)) is None:
            raise InputError(f"{name!r} is in none of the lists of run {self._run.id}; check its spelling")
        return terms[listed]

    def between(self, one: int, other: int) -> list[Snippet]:
        one, other = sorted((one, other))
        pairs = next(pairs_of(self._connection, self._run, one, 1), [])
        return [
            self.cut(number, one, other) for pair in pairs if pair.other == other for number in pair.passages
        ]

    def behind(self, answer: Answer) -> dict[str, list[Snippet]]:
        """For the instance's category and for each of its neighbours."""
        others = {scored.name: self.term(scored.name) for scored in answer.related}
        if answer.category:
            category = self._run.instances + self._run.categories.index(answer.category)
            others = {answer.category: category} | others
        return {name: self.between(self.term(answer.instance), other) for name, other in others.items()}

    def cut(self, number: int, one: int, other: int) -> Snippet:
        """The passage's text where the two terms stand closest."""
        passage, text, mentions = self._page(number)
        both = sorted([*mentions.get(one, ()), *mentions.get(other, ())], key=lambda mention: mention.start)
        spans = [(a.start, b.end) for a, b in pairwise(both) if a.name != b.name]
        lone = (both[0].start, both[0].end) if both else (0, 0)
        span = min(spans, key=lambda span: span[1] - span[0], default=lone)
        return Snippet(passage.url, passage.title, passage.snippet or around(text, *span))

    def _read_page(self, number: int) -> tuple[Passage, str, dict[int, list[Mention]]]:
        query = select(passages).where(passages.c.run == self._run.id, passages.c.number == number)
        passage = Passage(*self._connection.execute(query).one())
        text = ""
        mentions: dict[int, list[Mention]] = {}
        for page in documents.by_id(self._connection, filter(None, [passage.document])).values():
            passage.url, passage.title = passage.url or page.url, passage.title or page.title
            # Many pages open with their title, which need not be shown twice.
            text = page.text if page.text.startswith(page.title) else page_text(page.title, page.text)
            for mention in next(self._reader.mentions([text])):
                mentions.setdefault(mention.name, []).append(mention)
        return passage, text, mentions

    @cached_property
    def _reader(self) -> Reader:
        return Reader(self.vocabulary)

    @cached_property
    def _index(self) -> tuple[Names, dict[str, int]]:
        terms = self.vocabulary.terms
        return Names(terms), {name: term for term, name in reversed(list(enumerate(terms)))}
