"""The fleet's figures for Prometheus. They are in Redis and the store, so any machine can serve them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from msgspec import json
from prometheus_client import Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector
from redis import Redis, RedisError

from extractors.errors import EntrawlError
from uristore import upkeep
from workers.roster import Roster
from workers.workspace import Workspace

JOB_STATES = ("queued", "running", "done", "failed", "cancelled")


class FleetCollector(Collector):
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def collect(self) -> Iterator[Metric]:
        """An outage is a figure too, so it never fails the scrape."""
        up = {"store": 0, "redis": 0}
        with suppress(EntrawlError, RedisError):
            yield from self._of_store()
            up["store"] = 1
            with self._workspace.redis() as redis:
                yield from self._of_redis(redis.client, self._workspace.prefix)
            up["redis"] = 1
        yield _gauge("up", "Whether it answered. Redis is asked only if the store did.", "service", up)

    def _of_store(self) -> Iterator[Metric]:
        with self._workspace.store.read() as connection:
            states = dict.fromkeys(JOB_STATES, 0) | upkeep.count_jobs(connection)
            pending, size = upkeep.count_pending(connection), upkeep.size_in_bytes(connection)
        yield _gauge("jobs", "Jobs that have not expired.", "state", states)
        yield GaugeMetricFamily("entrawl_parts_pending", "Parts that have yet to end.", pending)
        yield GaugeMetricFamily("entrawl_store_bytes", "The size of the database.", size)

    def _of_redis(self, redis: Redis, prefix: str) -> Iterator[Metric]:
        with redis.pipeline() as pipeline:
            pipeline.zcard(f"{prefix}leases")
            pipeline.llen(f"rq:queue:{prefix}tasks:fleet")
            pipeline.hgetall(f"{prefix}ended")
            leased, batches, ended = pipeline.execute()
        roles = Counter[str](member.role for member in Roster(redis, prefix).members())
        yield _gauge("workers", "Live workers.", "role", {"fetcher": 0, "extractor": 0, **roles})
        yield GaugeMetricFamily("entrawl_parts_running", "Parts that a fetcher holds.", leased)
        yield GaugeMetricFamily("entrawl_batches_waiting", "Batches that wait for an extractor.", batches)
        labels = "kind", "step", "state", "reason"
        counter = CounterMetricFamily(
            "entrawl_parts_ended", "Runs of parts, by how they ended.", labels=labels
        )
        for tally, count in sorted(ended.items()):
            counter.add_metric(json.decode(tally), int(count))
        yield counter


def render(workspace: Workspace) -> str:
    return generate_latest(FleetCollector(workspace)).decode()


def _gauge(name: str, meaning: str, label: str, values: dict[str, int]) -> Metric:
    gauge = GaugeMetricFamily(f"entrawl_{name}", meaning, labels=[label])
    for labelled, value in values.items():
        gauge.add_metric([labelled], value)
    return gauge
