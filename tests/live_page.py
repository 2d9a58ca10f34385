"""A page that is kept open: it takes the feed's events as the scripts do, with no browser and no server."""

import json
import re
from contextlib import contextmanager

from bs4 import BeautifulSoup
from django.db import connection
from django.test import Client

from play.live.deliveries import deliveries
from play.live.watchers import Watcher

_LIVE_PARTS = (
    *("campaign-name", "strip", "plan", "prompts", "cast", "recent", "roller", "present"),
    *("chat", "questions", "questions-count"),
)


def parse(html):
    return BeautifulSoup(html, "html.parser")


def outline(element):
    """Its tags, attributes and words, a line each."""
    if element.name is None:
        return [" ".join(element.split())] if element.strip() else []
    attributes = {name: " ".join(value) if isinstance(value, list) else value for name, value in element.attrs.items()}
    if attributes.get("name") == "csrfmiddlewaretoken":
        return []
    return [f"<{element.name} {sorted(attributes.items())}>", *(line for child in element for line in outline(child))]


@contextmanager
def listening():
    """Gathers what is announced. Inside a test's transaction, Postgres itself would tell nobody."""
    news = set()

    def note(execute, sql, params, many, context):
        if "pg_notify" in sql:
            news.add(tuple(params[1].split(" ")[1:]))
        return execute(sql, params, many, context)

    with connection.execute_wrapper(note):
        yield news


class LivePage:
    """With no person, a spectator's."""

    def __init__(self, table, person=None, **form):
        self.table, self.person, self.form, self.received = table, person, form, []
        seq = table.campaign.log_length
        if person:
            self.watcher = Watcher(table.id, seq, person.user.pk, person.member.pk, person.member.is_gm)
        else:
            self.watcher = Watcher(table.id, seq, token=table.campaign.spectator_token, page="watch")
        self.document = self.reloaded()

    def reloaded(self):
        if not self.person:
            return parse(Client().get(f"/watch/{self.table.campaign.spectator_token}/").text)
        return parse(self.person.text("table", **self.form))

    def form_values(self):
        values = {}
        for control in self.document.select("#roller :is(input, select)[name]"):
            if control.name == "select":
                value = (control.select_one("[selected]") or control.option)["value"]
            elif control.get("type") in ("checkbox", "radio") and not control.has_attr("checked"):
                continue
            else:
                value = control.get("value", "on")
            values.setdefault(control["name"], []).append(value)
        return values

    def patch(self, html):
        for fresh in parse(html).find_all(recursive=False):
            if old := self.document.find(id=fresh["id"]):
                for place in fresh.select("[data-keep]"):
                    if kept := self.document.find(id=place["id"]):
                        place.replace_with(kept)
                old.replace_with(fresh)

    def on_entry(self, html, updates, **rest):
        log = self.document.find(id="log")
        for update in updates:
            card = parse(update["html"]).article
            if old := self.document.find(id=card["id"]):
                old.replace_with(card)
            elif update.get("above") and (below := self.document.find(id=f"e-{update['above']}")):
                below.insert_before(card)
            elif update.get("above") == "" and not log.select(".older"):
                log.append(card)
        if html:
            for empty in log.select(".empty"):
                empty.extract()
            log.insert(0, parse(html).article)

    def on_update(self, html, changed, digest):
        self.patch(html)
        if self.person:
            depends_on = self.document.find(id="refresher")["data-depends-on"].split()
            if {"roll-form", *depends_on} & set(changed):
                whole = {"whole": ""} if "roll-form" in changed else {}
                self.patch(self.person.text("roller", **self.form_values(), **whole))

    def receive(self, data):
        self.received = [
            (name, json.loads(body)) for name, body in re.findall(r"event: (\w+)\ndata: (.*)", data.decode())
        ]
        for name, body in self.received:
            getattr(self, f"on_{name}")(**body)

    def views(self):
        """What it shows, and what it would if reloaded with its roll form as it stands. A live log may be longer."""
        if self.person:
            self.form = self.form_values()
        fresh = self.reloaded()
        length = len(fresh.select("#log > .card")) if fresh.select("#log > .older") else None
        views = []
        for document in (self.document, fresh):
            parts = document.select(", ".join(f"#{part}" for part in _LIVE_PARTS))
            cards = document.select("#log > .card")[:length]
            views.append([line for part in (*parts, *cards) for line in outline(part)])
        return views


def deliver(table, pages, news=()):
    due, more = deliveries(table.id, [page.watcher for page in pages], set(news))
    assert not more
    for page, delivery in zip(pages, due, strict=True):
        delivery.hand_over()
        page.watcher.backlog.clear()
        page.receive(delivery.data)
