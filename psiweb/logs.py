"""Keeps the secrets that travel in addresses out of the logs."""

import logging
import re

_SECRET = re.compile(r"(/(?:join|seat|watch)/|[?&]watch=|/webhooks/\d+/)[\w-]+")


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub(r"\1…", super().format(record))
