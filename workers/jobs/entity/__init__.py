"""The entity job. Each step hands an entity on to the next, so that slow sources never hold up fast ones."""

from workers.jobs.entity.asking import collect
from workers.jobs.entity.dating import check_reached, date
from workers.jobs.entity.reading import read_pages
from workers.jobs.entity.reporting import results
from workers.jobs.entity.values import COLLECT, DATE, READ
from workers.plan import FINISH

__all__ = ["STEPS", "results"]

STEPS = {COLLECT: collect, READ: read_pages, DATE: date, FINISH: check_reached}
