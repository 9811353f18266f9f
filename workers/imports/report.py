"""What an import tells its user."""

from collections.abc import Sequence

from msgspec import Struct

from extractors.datasets.formats import Kind
from extractors.datasets.records import CUT_OFF, Damage

LISTED_DAMAGE = 1000


class Skipped(Struct):
    """A damaged record, or the place where a file is cut off."""

    file: str
    unit: str  # `line` or `byte`.
    place: int
    reason: str
    cut_off: bool


class ImportReport(Struct):
    kind: Kind
    files: int
    records: int = 0
    counts: dict[str, int] = {}  # What the records held.
    damaged: int = 0
    damage: list[Skipped] = []  # The first thousand, and every file that is cut off.
    notes: list[str] = []

    def add_damage(self, file: str, unit: str, damage: Sequence[Damage]) -> None:
        self.damaged += len(damage)
        for one in sorted(damage, key=lambda one: one.place):
            if len(self.damage) < LISTED_DAMAGE or one.reason == CUT_OFF:
                self.damage.append(Skipped(file, unit, one.place, one.reason, one.reason == CUT_OFF))
