"""What an entity's pages say about it."""

from msgspec import Struct

from extractors.aboutness import Judge, Profile
from extractors.cooccurrence.spotting import name_runs
from extractors.snippets import best_snippet
from extractors.uris import Uri
from workers.tasks import Task


class PageText(Struct):
    uri: Uri
    title: str
    text: str
    year: int | None


class Assessment(Struct):
    about: bool | None
    has_name: bool
    snippet: str | None
    names: list[str]  # Runs of words that may name other entities.


@Task
def assess(profile: Profile, texts: list[PageText]) -> list[Assessment]:
    judge = Judge(profile)
    return [
        Assessment(
            judge.judge(one.uri, one.title, one.text),
            judge.is_named_in(one.text),
            best_snippet(one.text, profile.names[:1]) or None,
            name_runs(one.text),
        )
        for one in texts
    ]
