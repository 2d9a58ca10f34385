"""Where the server's own tasks run code that blocks."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import connection

T = TypeVar("T")


class Threads:
    """A fixed number of threads. Each piece of work gives its database connection back to the pool when it ends."""

    def __init__(self, name: str, count: int) -> None:
        self.executor = ThreadPoolExecutor(count, name)

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        def run_and_release() -> T:
            try:
                return work(*args)
            finally:
                connection.close()

        return await asyncio.get_running_loop().run_in_executor(self.executor, run_and_release)
