"""What another package needs to add a source through the entry-point group `entrawl.sources`."""

from crawler.client import Client, read_json
from crawler.messages import Failure, Reply, Request, SourceError
from crawler.sources.base import Archive, Capture, Engine, Hit, Query, Results
from crawler.sources.cdx import PywbArchive
from crawler.sources.search import Cursor, ResultPage, WebEngine

__all__ = [
    "Archive",
    "Capture",
    "Client",
    "Cursor",
    "Engine",
    "Failure",
    "Hit",
    "PywbArchive",
    "Query",
    "Reply",
    "Request",
    "ResultPage",
    "Results",
    "SourceError",
    "WebEngine",
    "read_json",
]
