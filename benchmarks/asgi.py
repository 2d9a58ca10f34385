"""The product's application, with a feed for the bare view that does nothing but pass each notice on."""

import asyncio
import os

import psycopg

from psiweb.asgi import application as product

queues, listening = set(), []


async def listen(line):
    async for _ in line.notifies():
        for queue in queues:
            queue.put_nowait(b"event: entry\ndata: null\n\n")


async def application(scope, receive, send):
    if scope.get("path") != "/bare/feed/":
        await product(scope, receive, send)
        return
    if not listening:
        line = await psycopg.AsyncConnection.connect(os.environ["DATABASE_URL"], autocommit=True)
        await line.execute("LISTEN bare")
        listening.append(asyncio.create_task(listen(line)))
    queues.add(queue := asyncio.Queue())
    queue.put_nowait(b"event: ready\ndata: null\n\n")
    await send({"type": "http.response.start", "status": 200})
    while True:
        await send({"type": "http.response.body", "body": await queue.get(), "more_body": True})
