"""The floor: a Django view that commits one row and notifies its listeners, on the same server and middleware."""

import asyncio
import os

import psycopg
from django.db import connection, transaction
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt

queues, listening = set(), []


@csrf_exempt
def commit(request):
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("INSERT INTO bare DEFAULT VALUES")
        cursor.execute("NOTIFY bare")
    return HttpResponse(status=204)


async def listen(line):
    async for _ in line.notifies():
        for queue in queues:
            queue.put_nowait(b"event: entry\n\n")


async def feed(request):
    async def events():
        if not listening:
            line = await psycopg.AsyncConnection.connect(os.environ["DATABASE_URL"], autocommit=True)
            await line.execute("LISTEN bare")
            listening.append(asyncio.create_task(listen(line)))
        queues.add(queue := asyncio.Queue())
        yield b"event: ready\n\n"
        while True:
            yield await queue.get()

    return StreamingHttpResponse(events(), content_type="application/octet-stream")


urlpatterns = [path("bare/", commit), path("bare/feed/", feed), path("", include("psiweb.urls"))]
