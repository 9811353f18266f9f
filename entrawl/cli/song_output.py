"""Songs for the terminal: one song's text, or a table of many."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, groupby, islice
from typing import TYPE_CHECKING

from entrawl.cli.output import heading, note, print_table, say

if TYPE_CHECKING:
    from extractors.lyrics.values import Word
    from uristore.songs import SongResult

ADD_AN_ENGINE = (
    "To compare more sites, add another engine: set ENTRAWL_SOURCES__SEARXNG__URL to a SearXNG instance, or "
    "ENTRAWL_SOURCES__MOJEEK__KEY or ENTRAWL_SOURCES__SERPER__KEY to a key. Then run `entrawl song`"
    " with --refresh."
)
VERDICTS = {
    "instrumental": "an instrumental",
    "not_found": "no lyrics were found",
    "blocked": "blocked: the sites that may have it turned Entrawl away",
    "failed": "failed, so it may still have lyrics",
}


def show(results: Iterable["SongResult"]) -> None:
    results = iter(results)
    first = list(islice(results, 2))
    if len(first) == 1:
        _show_song(first[0])
    else:
        _show_list(chain(first, results))


def _show_song(song: "SongResult") -> None:
    """The lyrics alone go to stdout, so that they can be redirected to a file."""
    if song.lyrics:
        note(f"{_name(song)}: confidence {song.confidence:.2f}, from {_count(_sites(song), 'site')}\n")
        say(song.lyrics)
    else:
        note(f"{_name(song)}: {VERDICTS[song.status]}")
    if song.words or not song.lyrics:
        _explain(song)
    for problem in song.problems:
        note(f"{problem.source}: {problem.detail or problem.reason}")
    if song.partial:
        note("\nOnly previews were found, so this is not the whole song.")
    if _sites(song) == 1:
        note(f"\nThere was only one witness. {ADD_AN_ENGINE}")


def _show_list(songs: Iterable["SongResult"]) -> None:
    rows, statuses, lone = [], Counter[str](), 0
    for song in songs:
        if song.words:
            heading(_name(song))
            _explain(song)
            say()
        status = "preview" if song.partial else song.status
        statuses[status] += 1
        lone += _sites(song) == 1
        why = "" if song.lyrics else "".join(f" ({one.detail or one.reason})" for one in song.problems[:1])
        rows.append((status, song.confidence or None, _sites(song), (song.path or _name(song)) + why))
    print_table(("status", "confidence", "sites", "song"), rows)
    note(
        "\n"
        + ", ".join(f"{count:,} {status.replace('_', ' ')}" for status, count in statuses.most_common())
        + "."
    )
    if statuses["found"]:
        note("`entrawl lyrics ARTIST TITLE` prints a song, and `entrawl export lyrics` writes them all.")
    if lone:
        note(f"{_count(lone, 'song')} had only one witness. {ADD_AN_ENGINE}")


def _explain(song: "SongResult") -> None:
    versions = [
        (number, "yes" if version.kept else "no", version.reason, " ".join(version.fingerprint), version.url)
        for number, version in enumerate(song.versions, 1)
    ]
    if song.lyrics:
        say()
        print_table(("version", "kept", "reason", "fingerprint", "url"), versions)
        say()
        if disputes := list(_disputes(song.words)):
            print_table(("line", "consensus", "support", "other readings (versions)"), disputes)
        else:
            say("The kept versions agree on every word.")
    else:
        for _, _, reason, _, url in versions:
            note(f"  {reason}: {url}")


def _disputes(words: list["Word"]) -> Iterator[tuple[int, str, str, str]]:
    """Neighbouring words that the same versions dispute make one row."""
    lines = (breaks + 1 for breaks in accumulate(word.before.count("\n") for word in words))

    def place(numbered: tuple[int, "Word"]) -> tuple[int, list[list[int]]]:
        return numbered[0], [reading.versions for reading in numbered[1].alternatives]

    for (line, dissenters), run in groupby(zip(lines, words, strict=True), place):
        if dissenters:
            phrase = [word for _, word in run]
            readings = (
                f"{_joined(phrase, at) or '(left out)'} ({', '.join(str(number + 1) for number in versions)})"
                for at, versions in enumerate(dissenters)
            )
            yield line, _joined(phrase), f"{phrase[0].support:.0%}", "; ".join(readings)


def _joined(phrase: list["Word"], reading: int | None = None) -> str:
    texts = (word.before + (word if reading is None else word.alternatives[reading]).text for word in phrase)
    return " ".join("".join(texts).split())


def _name(song: "SongResult") -> str:
    return f"{song.artist} - {song.title}" if song.title else song.path or ""


def _sites(song: "SongResult") -> int:
    return len({version.site for version in song.versions if version.kept})


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
