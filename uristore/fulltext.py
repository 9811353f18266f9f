"""Documents and queries as tantivy takes them."""

import re
import unicodedata
from collections.abc import Sequence

import tantivy
from tantivy import Occur, Query

from extractors.words import fold_words, words
from uristore.documents import StoredDocument

FORMAT = 3  # Raise it when the fields or the folding of words change: indexes then rebuild themselves.
TITLE_BOOST = 2.0
PREFERRED = 1000.0  # Added to a score, and more than any score can be.
SIGNS = re.compile(r"\s([^\w\s.,;:()'’]++)(?=[\s.,;:)'’])")  # A name with no word in it, such as "!!!".
SCORE_DIGITS = 4  # Later digits depend on how the index happens to be divided into segments.

SCHEMA = (
    tantivy.SchemaBuilder()
    .add_text_field("title", tokenizer_name="whitespace")
    .add_text_field("text", tokenizer_name="whitespace")
    .add_text_field("signs", tokenizer_name="whitespace", index_option="basic")
    .add_integer_field("year", indexed=True)
    .add_integer_field("id", fast=True)
    .add_integer_field("digest", fast=True)
    .build()
)


def entry_for(number: int, page: StoredDocument) -> tantivy.Document:
    entry, body = tantivy.Document(), page.text
    for field, text in (("title", page.title), ("text", body)):
        entry.add_text(field, fold_words(unicodedata.normalize("NFC", text))[0])
    entry.add_text("signs", " ".join(SIGNS.findall(f" {page.title} {body} ")))
    if page.date:
        entry.add_integer("year", int(page.date[:4]))
    entry.add_integer("id", number)
    entry.add_integer("digest", short_digest(page.digest))
    return entry


def short_digest(digest: str) -> int:
    return int(digest[:15], 16)


def loose_words(text: str) -> list[str]:
    """Each word as a phrase of its own. Stray punctuation is left out, unless it is all that there is."""
    return [word for word in text.split() if words(word)] or text.split()


def query_for(phrases: Sequence[str], year: int | None, prefer: str) -> Query:
    """Built from terms and never parsed, so no text is an operator."""
    clauses = [(Occur.Must, query) for phrase in phrases for query in _holding(phrase)]
    if clauses and year is not None:
        dated = Query.term_query(SCHEMA, "year", year, "basic")
        clauses.append((Occur.Must, Query.const_score_query(dated, 0)))
    if clauses and prefer:
        clauses += [(Occur.Should, Query.const_score_query(query, PREFERRED)) for query in _holding(prefer)]
    return Query.boolean_query(clauses)


def _holding(phrase: str) -> list[Query]:
    if terms := words(phrase):
        in_title = Query.boost_query(_phrase("title", terms), TITLE_BOOST)
        return [Query.boolean_query([(Occur.Should, in_title), (Occur.Should, _phrase("text", terms))])]
    signs = SIGNS.findall(f" {phrase.encode(errors='ignore').decode()} ")
    return [Query.term_query(SCHEMA, "signs", sign, "basic") for sign in signs]


def _phrase(field: str, terms: list[str]) -> Query:
    if len(terms) == 1:
        return Query.term_query(SCHEMA, field, terms[0], "freq")
    return Query.phrase_query(SCHEMA, field, [*terms])


def best(searcher: tantivy.Searcher, query: Query, limit: int) -> tuple[int, list[int]]:
    """The number of hits, and the ids of the best. Digests break ties, wherever the limit falls."""
    limit = min(limit, searcher.num_docs)
    depth = 2 * limit + 1
    while True:
        result = searcher.search(query, depth, count=True)
        hits = result.hits
        scores = [round(score, SCORE_DIGITS) for score, _ in hits]
        if not limit or len(scores) < depth or scores[-1] < scores[limit - 1]:
            break
        depth *= 8
    places = [place for _, place in hits]
    ranked = sorted(
        zip(scores, _values(searcher, "digest", places), _values(searcher, "id", places), strict=True),
        reverse=True,
    )
    return result.count, [number for _, _, number in ranked[:limit]]  # type: ignore[attr-defined]


def last_document(searcher: tantivy.Searcher) -> tuple[int, int]:
    """The id and digest of the newest document in the index."""
    for number, place in searcher.search(Query.all_query(), 1, count=False, order_by_field="id").hits:
        return number, _values(searcher, "digest", [place])[0]
    return 0, 0


def _values(searcher: tantivy.Searcher, field: str, places: list[tantivy.DocAddress]) -> list[int]:
    return [int(value or 0) for value in searcher.fast_field_values(field, places)]
