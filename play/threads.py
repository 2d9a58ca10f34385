"""Where the server runs code that blocks."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import Error, connection

T = TypeVar("T")


class Threads:
    """A fixed number of threads, each of which keeps one database connection. Work takes its turn."""

    def __init__(self, name: str, count: int) -> None:
        self.executor = ThreadPoolExecutor(count, name)

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        def attempt() -> T:
            try:
                return work(*args)
            except Error:
                connection.close()  # so that the next try has a new one
                raise

        return await asyncio.get_running_loop().run_in_executor(self.executor, attempt)
