import pytest

from tests.support.fetching import open_client
from tests.support.web import Web


@pytest.fixture
def web():
    with Web() as web:
        yield web


@pytest.fixture
async def client(redis_url):
    async with open_client(redis_url) as client:
        yield client
