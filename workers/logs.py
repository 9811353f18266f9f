"""Structured logs: a fixed message, and the facts as fields."""

import logging
import sys
from datetime import UTC, datetime

from msgspec import json

_STANDARD_FIELDS = {*logging.makeLogRecord({}).__dict__, "message", "asctime"}


class Formatter(logging.Formatter):
    def __init__(self, process: str, as_json: bool) -> None:
        super().__init__()
        self._process = process
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        head = {"time": time, "level": record.levelname.lower(), "process": self._process}
        facts = {name: value for name, value in record.__dict__.items() if name not in _STANDARD_FIELDS}
        if record.exc_info:
            facts["traceback"] = self.formatException(record.exc_info)
        if self._as_json:
            return json.encode({**head, "message": record.getMessage(), **facts}, enc_hook=str).decode()
        # `repr` keeps crawled text from steering the terminal.
        return " ".join([*head.values(), record.getMessage(), *(f"{k}={v!r}" for k, v in facts.items())])


def configure(process: str, log_format: str, level: int) -> None:
    handler = logging.StreamHandler()
    as_json = log_format == "json" or (log_format == "auto" and not sys.stderr.isatty())
    handler.setFormatter(Formatter(process, as_json))
    logging.basicConfig(level=logging.ERROR, handlers=[handler], force=True)
    logging.captureWarnings(True)  # Libraries' warnings are nothing that a user can act on.
    logging.getLogger("workers").setLevel(level)
    logging.getLogger("trafilatura").setLevel(logging.CRITICAL)  # It logs an error for each empty page.
