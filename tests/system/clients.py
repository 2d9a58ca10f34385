"""People on real connections."""

import json
import threading
import time
from contextlib import suppress

import httpx
from django.conf import settings

CSRF = "c" * 32


def browser(url, person=None, **options):
    cookies = {settings.CSRF_COOKIE_NAME: CSRF, **(person.cookies if person else {})}
    headers = {"X-CSRFToken": CSRF, "HX-Request": "true", "Cookie": "; ".join(map("=".join, cookies.items()))}
    return httpx.Client(base_url=url, headers=headers, timeout=30, **options)


def visitor(url, **options):
    """Someone new, with a demo table. Returns their client, which keeps its cookies, and the table's address."""
    client = httpx.Client(base_url=url, timeout=30, headers={"Origin": url}, **options)
    client.get("/")
    (csrf_cookie,) = client.cookies  # named for the server's key, which may not be that of the tests
    client.event_hooks["request"] = [
        lambda request: request.headers.update({"X-CSRFToken": client.cookies[csrf_cookie]})
    ]
    return client, client.post("/demo/silhouette/").headers["Location"]


class Screen(threading.Thread):
    """Follows a feed as the page does: after any failure it asks again from the last entry that it got."""

    def __init__(self, client, feed, **query):
        super().__init__(daemon=True)
        self.client, self.feed, self.query = client, feed, query
        self.entries, self.events, self.connections, self.over = [], [], 0, False
        self.ready = threading.Event()
        self.start()
        assert self.ready.wait(20)

    def run(self):
        deadline = time.monotonic() + 120
        while not self.over and "gone" not in self.events and time.monotonic() < deadline:
            with suppress(httpx.HTTPError):
                self.follow()
            time.sleep(0.1)

    def follow(self):
        with self.client.stream("GET", self.feed, params={"after": "".join(self.entries[-1:]), **self.query}) as reply:
            self.connections += 1
            for line in reply.iter_lines():
                if self.over:
                    return
                if line.startswith("event: "):
                    self.events.append(line.removeprefix("event: "))
                    self.ready.set()
                elif line.startswith("data: {") and self.events[-1] == "entry":
                    self.entries.append(json.loads(line.removeprefix("data: "))["id"])

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.over = True
