"""The day on which a page was published."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date

# English, German, French, Spanish, Italian, Portuguese, Dutch, Polish and Russian, as dates spell them.
MONTH_NAMES = [
    "jan january januar jänner janvier enero gennaio janeiro januari stycznia января",
    "feb february februar février febrero febbraio fevereiro februari lutego февраля",
    "mar march märz mars marzo março maart marca марта",
    "apr april avril abril aprile kwietnia апреля",
    "may mai mayo maggio maio mei maja мая",
    "jun june juni juin junio giugno junho czerwca июня",
    "jul july juli juillet julio luglio julho lipca июля",
    "aug august août agosto augustus sierpnia августа",
    "sep sept september septembre septiembre settembre setembro września сентября",
    "oct okt october oktober octobre octubre ottobre outubro października октября",
    "nov november novembre noviembre novembro listopada ноября",
    "dec dez december dezember décembre diciembre dicembre dezembro grudnia декабря",
]
MONTHS = {name: number for number, names in enumerate(MONTH_NAMES, 1) for name in names.split()}
YEAR = re.compile(r"199\d|20\d\d")
_Y, _D, _NAME = rf"(?P<y>{YEAR.pattern})", r"(?P<d>\d\d?)", r"(?P<m>[^\W\d]{3,12})"
# 03/04/2020 is left out: it is a different day on each side of the Atlantic.
SPELLINGS = [
    re.compile(rf"(?<!\d){spelling}(?!\d)")
    for spelling in (
        rf"{_Y}(?:[-/.]|[年년] ?)(?P<m>\d\d?)(?:[-/.]|[月월] ?){_D}",
        rf"{_D}(?:\.|st|nd|rd|th|er)? (?:de |of )?{_NAME}\.?,? (?:de )?{_Y}",
        rf"\b{_NAME}\.? {_D}(?:st|nd|rd|th)?,? {_Y}",
        rf"{_D}\. ?(?P<m>\d\d?)\. ?{_Y}",
        rf"^{_Y}(?P<m>\d\d){_D}",
    )
]


def first_date(candidates: Iterable[str]) -> str | None:
    """The first real day that any of the strings spells, as YYYY-MM-DD."""
    for candidate in filter(YEAR.search, candidates):
        for spelling in SPELLINGS:
            if found := spelling.search(candidate):
                with suppress(ValueError):
                    month = MONTHS.get(found["m"].lower()) or int(found["m"])
                    return date(int(found["y"]), month, int(found["d"])).isoformat()
    return None
