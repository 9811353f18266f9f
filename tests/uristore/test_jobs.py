import pytest

from extractors.errors import InputError
from uristore import jobs, parts
from uristore.parts import Ending
from workers.plan import FINISH, Part, Plan, accept

EPOCH = 7


def new_job(store, count=2, finish=False):
    batch = [Part("work", position, f"part {position}", size=10) for position in range(count)]
    return accept(store, Plan("test", "A test", None, batch + [Part(FINISH, 0, "the end")] * finish), 0)


def offered(store):
    with store.write() as connection:
        if tickets := parts.unoffered(connection, EPOCH, 100):
            parts.mark_offered(connection, tickets, EPOCH)
        return tickets


def end(store, ticket, state="done", reason=None):
    with store.write() as connection:
        accepted = parts.end(connection, [Ending(ticket, state, reason, None, "null")])
        jobs.settle(connection, [ticket.job])
        return bool(accepted)


def call(store, query, *arguments):
    with store.write() as connection:
        return query(connection, *arguments)


def test_a_part_ends_only_once(store):
    job = new_job(store)
    first, _ = offered(store)
    assert [end(store, first), end(store, first, "failed", "timeout")] == [True, False]
    progress = call(store, jobs.progress, job)
    assert (progress.steps, progress.reasons) == ([jobs.StepProgress("work", 20, 10)], {})


@pytest.mark.parametrize(
    ("endings", "state"),
    [(("done", "done"), "done"), (("partial", "failed"), "done"), (("failed", "failed"), "failed")],
)
def test_a_job_fails_only_if_all_its_parts_do(store, endings, state):
    job = new_job(store)
    for ticket, ending in zip(offered(store), endings, strict=True):
        assert call(store, jobs.progress, job).active
        end(store, ticket, ending)
    assert call(store, jobs.get, job).state == state


def test_the_last_part_starts_the_finishing_step_and_a_retry_repeats_it(store):
    job = new_job(store, finish=True)
    first, second = offered(store)
    end(store, first, "failed", "timeout")
    assert offered(store) == []
    end(store, second)
    [finish] = offered(store)
    end(store, finish)
    assert (finish.step, call(store, jobs.retry, job)) == (FINISH, 1)
    [again] = offered(store)
    assert (again.part, end(store, first), end(store, again)) == (first.part, False, True)
    [finish] = offered(store)
    end(store, finish, "failed")
    assert call(store, jobs.get, job).state == "failed"


def test_cancelling_voids_tickets_and_checkpoints(store):
    job = new_job(store, count=1)
    [ticket] = offered(store)
    part = call(store, parts.redeem, [ticket])[ticket]
    assert call(store, parts.checkpoint, part, 4, "{}")
    call(store, jobs.cancel, job)
    assert not call(store, parts.checkpoint, part, 8, "{}")
    assert not end(store, ticket)
    progress = call(store, jobs.progress, job)
    assert (progress.job.state, progress.steps[0].finished) == ("cancelled", 4)


@pytest.mark.parametrize("epoch", [EPOCH - 1, EPOCH + 1])
def test_a_new_epoch_is_offered_all_unfinished_parts(store, epoch):
    new_job(store)
    first, second = offered(store)
    end(store, first)
    assert call(store, parts.unoffered, epoch, 100) == [second]


def test_a_small_job_is_offered_without_waiting_for_a_large_one(store):
    large, small = new_job(store, count=300), new_job(store, count=3)
    assert [ticket.job for ticket in offered(store)] == [large] * 100 + [small] * 3


@pytest.mark.parametrize("job", [0, 5, 10**30])
def test_an_unknown_job_is_wrong_input(store, job):
    with pytest.raises(InputError, match="entrawl jobs"):
        call(store, jobs.retry, job)
