"""The parts of jobs, as workers see them: what is left to do, and how each part ended."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, asc, bindparam, desc, exists, literal, or_, select

from uristore.rows import Changes, Columns, Row
from uristore.schema.jobs import jobs, parts

# `waiting` is a finishing step before its turn. `partial` has a result, and a problem that a retry may cure.
PartState = Literal["waiting", "pending", "done", "partial", "failed", "cancelled"]
PAGE = 500  # Parts read at once.


class NewPart(Row):
    table = parts
    job: int
    step: str
    position: int
    label: str
    input: str
    line: str
    width: int
    machine: str
    size: int
    state: PartState = "pending"

    @classmethod
    def identity(cls) -> list[str]:
        return ["job", "step", "position"]

    @classmethod
    def merge(cls, old: Columns, new: Columns) -> Changes:
        """A part that is retried has its followers done again."""
        return {**super().merge(old, new), "attempt": old.attempt + 1, "offered": literal(0)}


class Ticket(Struct, frozen=True, array_like=True):
    """All that the queue knows of a part. A retry makes a new ticket, which voids the old one."""

    part: int
    attempt: int
    job: int
    step: str
    line: str
    width: int
    machine: str


class PartRecord(Struct):
    id: int
    attempt: int
    job: int
    step: str
    position: int
    label: str
    input: str
    state: PartState
    reason: str | None
    detail: str | None
    output: str | None


class Ending(Struct):
    ticket: Ticket
    state: PartState
    reason: str | None
    detail: str | None
    output: str | None


_RECORDS = select(*parts.c[PartRecord.__struct_fields__])
_TICKETS = select(*parts.c["id", *Ticket.__struct_fields__[1:]])


def unoffered(connection: Connection, epoch: int, limit: int) -> list[Ticket]:
    """The oldest pending parts that the queue of this epoch lacks, and those of the newest small jobs."""

    def read(stale: ColumnElement[bool], order: Callable[[Any], Any], most: int) -> list[Ticket]:
        query = _TICKETS.where(parts.c.state == "pending", stale).limit(most)
        rows = connection.execute(query.order_by(order(parts.c.offered), order(parts.c.id)))
        return [Ticket(*row) for row in rows]

    for stale in (parts.c.offered < epoch, parts.c.offered > epoch):  # Two ranges keep to the index.
        if oldest := read(stale, asc, limit):
            newest = read(stale, desc, limit // 4) if len(oldest) == limit else []
            whole_jobs = [ticket for ticket in reversed(newest) if ticket.job != newest[-1].job]
            return list(dict.fromkeys(oldest + whole_jobs))
    return []


def mark_offered(connection: Connection, tickets: Sequence[Ticket], epoch: int) -> None:
    same = parts.c.id == bindparam("part"), parts.c.attempt == bindparam("same_attempt")
    connection.execute(
        parts.update().where(*same).values(offered=epoch),
        [{"part": ticket.part, "same_attempt": ticket.attempt} for ticket in tickets],
    )


def redeem(connection: Connection, tickets: Sequence[Ticket]) -> dict[Ticket, PartRecord]:
    """The parts of those tickets that are still good."""
    rows = connection.execute(_RECORDS.where(parts.c.id.in_([ticket.part for ticket in tickets])))
    pending = {(row.id, row.attempt): PartRecord(*row) for row in rows if row.state == "pending"}
    return {ticket: part for ticket in tickets if (part := pending.get((ticket.part, ticket.attempt)))}


def end(connection: Connection, endings: Sequence[Ending]) -> list[Ending]:
    """Record the endings whose tickets are still good, and return them. Only their results may be saved."""
    lock_jobs(connection, {ending.ticket.job for ending in endings})
    good = redeem(connection, [ending.ticket for ending in endings])
    accepted = [ending for ending in endings if good.pop(ending.ticket, None)]
    if accepted:
        connection.execute(
            parts.update().where(parts.c.id == bindparam("part")),
            [
                {
                    "part": e.ticket.part,
                    "state": e.state,
                    "reason": e.reason,
                    "detail": e.detail,
                    "output": e.output,
                }
                for e in accepted
            ],
        )
    return accepted


def checkpoint(connection: Connection, part: PartRecord, advanced: int, output: str) -> bool:
    """Note how far a long part has come. False means that it was cancelled or retried, and must stop."""
    same = parts.c.id == part.id, parts.c.attempt == part.attempt, parts.c.state == "pending"
    return (
        connection.execute(parts.update().where(*same).values(advanced=advanced, output=output)).rowcount > 0
    )


def lock_jobs(connection: Connection, ids: Iterable[int]) -> None:
    """Parts change state under their job's lock, so that exactly one writer sees the last one end."""
    locking = select(jobs.c.id).where(jobs.c.id.in_(list(ids))).order_by(jobs.c.id).with_for_update()
    connection.execute(locking)


def any_pending(connection: Connection, machine: str) -> bool:
    here = or_(parts.c.machine == "", parts.c.machine == machine)
    return bool(connection.scalar(select(exists().where(parts.c.state == "pending", here))))


def page(connection: Connection, job: int, step: str, start: int = 0, limit: int = PAGE) -> list[PartRecord]:
    """A step's parts in order, from position `start`."""
    query = _RECORDS.where(parts.c.job == job, parts.c.step == step, parts.c.position >= start)
    return [PartRecord(*row) for row in connection.execute(query.order_by(parts.c.position).limit(limit))]


def in_order(connection: Connection, job: int, step: str, start: int = 0) -> Iterator[PartRecord]:
    while found := page(connection, job, step, start):
        yield from found
        start = found[-1].position + 1


def troubled(connection: Connection, job: int, limit: int | None) -> list[PartRecord]:
    """The parts that ended with a reason, those that a retry may cure first."""
    query = _RECORDS.where(parts.c.job == job, parts.c.reason.is_not(None))
    query = query.order_by(parts.c.state == "done", parts.c.id).limit(limit)
    return [PartRecord(*row) for row in connection.execute(query)]
