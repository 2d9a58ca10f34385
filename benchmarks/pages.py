"""Pages that ask the server for all that the real scripts do, and a table of six of them."""

import asyncio
from time import perf_counter
from urllib.parse import urlencode

from bs4 import BeautifulSoup

from benchmarks.wire import CSRF, Caller, Stream
from tests.web.routes import untouched


class Page(Stream):
    """Its roll form stays as it is first shown, with nothing armed unless `choice` says so."""

    def __init__(self, port, cookies, table, choice=""):
        super().__init__(port, cookies, f"{table}feed/?after=now")
        self.table, self.choice, self.fetches, self.depends_on = table, choice, set(), set()

    async def open(self):
        caller = Caller(self.port, self.cookies)
        form = BeautifulSoup(
            await caller.request(f"{self.table}roller/?{self.choice}", compressed=False), "html.parser"
        ).form
        caller.close()
        self.roller = f"{self.table}roller/?{urlencode(untouched(form), doseq=True)}"
        self.depends_on = set(form.find(id="refresher").get("data-depends-on", "").split())
        await super().open()
        await self.settled()
        return self

    def on_event(self, name, data):
        if name == "update":
            if "roll-form" in data["changed"]:
                self.fetch(f"{self.roller}&whole=")
            elif self.depends_on.intersection(data["changed"]):
                self.fetch(self.roller)
            self.ready.set()
        elif name == "entry":
            super().on_event(name, data)

    def fetch(self, path):
        async def get():
            caller = Caller(self.port, self.cookies)
            await caller.request(path)
            caller.close()

        self.fetches.add(asyncio.create_task(get()))

    async def settled(self):
        while self.fetches:
            await self.fetches.pop()


class ReleasedPage(Page):
    """That of 0.1.0, which fetches its panels and its roll form again after each entry that changes them."""

    def on_event(self, name, data):
        Stream.on_event(self, name, data)
        if name == "entry" and data["changes"]:
            self.fetch(f"{self.table}panels/")
            self.fetch(self.roller)


class OpenTable:
    """`seats` describes a table of six, as `tables.describe` does. Its GM comes first, and the roller second.

    Three of the six have a character. With `all_aim`, all three have a roll aimed at the enemy who is wounded, and so
    ask for new odds. Otherwise only the roller has, and the other two have nothing armed.
    """

    def __init__(self, port, seats, page=Page, *, all_aim=False):
        self.address, self.stun = seats["address"], seats["stun"]
        cookies = [own | {seats["csrf_cookie"]: CSRF} for own in seats["cookies"]]
        self.pages = [page(port, each, self.address) for each in cookies]
        aimed = f"targets={self.stun['targets']}&action="
        self.pages[1].choice = aimed + "mental-stun"
        if all_aim:
            self.pages[0].choice = f"actor={self.stun['actor']}&{aimed}mental-stun"
            self.pages[2].choice = aimed + "telekinesis.strike"
        elif page is ReleasedPage:  # it cannot have nothing armed
            self.pages[0].choice = self.pages[2].choice = "action=attribute-roll"
        self.gm, self.player = Caller(port, cookies[0]), Caller(port, cookies[1])

    async def __aenter__(self):
        for page in self.pages:
            await page.open()
        return self

    async def __aexit__(self, *error):
        for each in (*self.pages, self.gm, self.player):
            each.close()

    async def _press(self, caller, path, data):
        arrivals, start = [page.next_entry() for page in self.pages], perf_counter()
        await asyncio.wait_for(asyncio.gather(caller.press(self.address + path, data), *arrivals), 120)
        shown = perf_counter() - start
        await asyncio.gather(*(page.settled() for page in self.pages))
        return shown, perf_counter() - start

    async def wound(self):
        """Seconds until the last page shows the card and the wound, and until the last has its new odds too."""
        times = await self._press(self.player, "roll/", self.stun)
        assert "harm" in self.pages[0].last_entry["html"]
        return times

    async def undo(self):
        await self._press(self.gm, f"log/{self.pages[0].last_entry['id']}/undo/", {})
