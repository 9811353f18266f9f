from collections import Counter

import pytest

from uristore.parts import Ticket
from workers.queue import PartQueue
from workers.redis_server import connect_async


@pytest.fixture
async def redis(redis_url):
    async with connect_async(redis_url) as redis:
        yield redis


@pytest.fixture
def queue(redis):
    return PartQueue(redis, "test:", "here")


def tickets(job, count, line="", width=1, machine=""):
    return [Ticket(1000 * job + number, 0, job, "work", line, width, machine) for number in range(count)]


async def test_jobs_are_served_in_turn(queue):
    await queue.offer(tickets(1, 3) + tickets(2, 2))
    assert [ticket.part for ticket in await queue.lease([], 100)] == [1000, 2000, 1001, 2001, 1002]


async def test_a_large_job_leaves_slots_for_a_later_one(queue):
    await queue.offer(tickets(1, 500))
    held = await queue.lease([], 20)
    held += await queue.lease(held, 20)
    await queue.offer(tickets(2, 3))
    held += await queue.lease(held, 20)
    assert Counter(ticket.job for ticket in held) == {1: 10, 2: 3}


async def test_a_line_lets_in_only_its_width(queue):
    line = tickets(1, 5, 'a "host"', width=2)
    await queue.offer(line)
    assert await queue.lease([], 100) == line[:2]
    await queue.release([line[0], line[0]])
    assert await queue.lease([], 100) == [line[2]]


async def test_a_ticket_comes_back_only_when_its_lease_runs_out(queue):
    [ticket] = tickets(1, 1)
    await queue.offer([ticket, ticket])
    assert await queue.lease([], 10) == [ticket]
    assert await queue.lease([], 10) == []
    await queue.hold([ticket], 0)
    assert await queue.lease([], 10) == [ticket]


async def test_workers_keep_to_their_job_and_machine(redis, queue):
    elsewhere, own, other = tickets(1, 1, machine="there"), tickets(2, 1, machine="here"), tickets(3, 1)
    await queue.offer(elsewhere + other + own)
    assert await PartQueue(redis, "test:", "here", job=2).lease([], 10) == own
    assert await queue.lease([], 10) == other
    assert await PartQueue(redis, "test:", "there").lease([], 10) == elsewhere


async def test_finished_work_leaves_nothing_behind(redis, queue):
    await queue.offer(tickets(1, 5, "host", width=2) + tickets(2, 3))
    while leased := await queue.lease([], 10):
        await queue.release(leased)
    assert await redis.keys() == [b"test:turn"]


async def test_one_sweeps_at_a_time_and_the_epoch_shows_lost_data(redis, queue):
    async with queue.sweep() as first, queue.sweep() as meanwhile:
        assert meanwhile is None
    async with queue.sweep() as second:
        await redis.flushall()
    async with queue.sweep() as third:
        assert first == second != third
