"""Against a mock on loopback. Nothing here has been tried against Discord itself."""

import json
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.utils import timezone

from exchange.discord.delivery import deliver
from exchange.models import Webhook
from tests.server import free_port
from tests.sheets import person

HOOK = "https://discord.com/api/webhooks/123/a-token"


@pytest.fixture
def discord(table, settings):
    class Mock(BaseHTTPRequestHandler):
        replies, received = [], []

        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            self.received.append(body | {"path": self.path, "agent": self.headers["User-Agent"]})
            status, headers, reply = self.replies.pop(0) if self.replies else (200, {}, "{}")
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(reply.encode())

        def log_message(self, *args):
            pass

    with HTTPServer(("127.0.0.1", 0), Mock) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        settings.DISCORD_API = f"http://127.0.0.1:{server.server_port}/api"
        table.gm.do("note", text="Before the webhook")
        table.gm.do("connections", url=HOOK + "?thread_id=7")
        yield Mock
        server.shutdown()


def later():
    Webhook.objects.update(due_at=timezone.now())
    deliver()


def test_public_entries_are_mirrored_once_with_mentions_off(table, discord):
    table.owner.do("note", text="@everyone @here <@1> <@&2> `code`")
    table.owner.roll(table.hero, "attribute-roll", audience="private")
    assert discord.received == []
    deliver()
    deliver()
    (sent,) = discord.received
    assert sent["content"] == r"**Owner: \@everyone \@here \<\@1\> \<\@\&2\> \`code\`**"
    assert (sent["allowed_mentions"], sent["path"]) == (
        {"parse": []},
        "/api/webhooks/123/a-token?wait=true&thread_id=7",
    )
    assert sent["agent"].startswith("DiscordBot (")
    assert "a-token" not in table.gm.text("connections") + table.gm.text("campaign-export")


def test_the_largest_rolls_fit_and_keep_their_total(table, discord, dice):
    crowd = [table.add(person("😀*" * 29 + f"{n:02}")) for n in range(12)]
    table.set(house_rules={"several_minds": True})
    dice(*[1000] * 100)
    table.gm.roll(crowd[0], "free-roll", formula="100d1000")
    dice(6, 6, 6, 6, 6, 6, *[1] * 24)
    table.gm.roll(table.hero, "mental-stun", *crowd, modifier=10)
    deliver()
    free, stun = (sent["content"] for sent in discord.received)
    assert ("**100,000**" in free, "Telepathy, opposed **21**" in stun) == (True, True)
    assert max(len(text.encode("utf-16-le")) // 2 for text in (free, stun)) <= 2000


@pytest.mark.parametrize(
    "reply",
    [
        (429, {}, '{"retry_after": 30.5}'),
        (429, {"Retry-After": "30.5"}, "busy"),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "30.5"}, "{}"),
    ],
)
@pytest.mark.slow
def test_it_waits_as_long_as_it_is_told(table, discord, reply):
    discord.replies.append(reply)
    for text in ("one", "two"):
        table.owner.do("note", text=text)
    asked = timezone.now()
    deliver()
    deliver()
    assert len(discord.received) == 1
    assert Webhook.objects.get().due_at >= asked + timedelta(seconds=30.5)
    later()
    assert [sent["content"] for sent in discord.received][-2:] == ["**Owner: one**", "**Owner: two**"]


def test_a_404_switches_it_off_and_tells_the_gm(table, discord):
    discord.replies.append((404, {}, '{"code": 10015}'))
    table.owner.do("note", text="one")
    deliver()
    table.owner.do("note", text="two")
    later()
    assert (
        len(discord.received),
        "mirroring is off" in table.gm.text("table"),
        "mirroring" in table.owner.text("table"),
    ) == (1, True, False)


def test_an_outage_loses_nothing_and_no_redirect_is_followed(table, discord, settings):
    mock, settings.DISCORD_API = settings.DISCORD_API, f"http://127.0.0.1:{free_port()}"
    for n in range(7):
        table.owner.do("note", text=f"n{n}")
    deliver()
    settings.DISCORD_API = mock
    discord.replies.extend([(307, {"Location": f"{mock}/elsewhere"}, ""), (502, {}, "")])
    for _ in range(4):
        later()
    assert [sent["content"][-4:-2] for sent in discord.received] == ["n0", "n0", *(f"n{n}" for n in range(7))]
    assert not any("elsewhere" in sent["path"] for sent in discord.received)


@pytest.mark.parametrize(
    "url",
    [
        HOOK.replace("https", "http"),
        HOOK.replace(".com", ".com.example"),
        HOOK.replace(".com", ".com@localhost"),
        HOOK + "/../../x",
        "https://localhost/api/webhooks/1/a",
    ],
)
def test_only_discords_addresses_are_accepted(table, url):
    assert ("not a Discord webhook" in table.gm.post("connections", url=url).text, Webhook.objects.count()) == (True, 0)


def contents(discord):
    return [sent["content"].removeprefix("**Owner: ").removesuffix("**") for sent in discord.received]


@pytest.mark.parametrize(
    ("reply", "tries", "cause"),
    [
        ((400, {}, '{"code": 200000}'), 1, "AutoMod"),
        ((403, {}, '{"code": 240000}'), 1, "harmful"),
        ((400, {}, '{"code": 50035}'), 1, "status 400"),
        ((403, {}, '{"code": 40333}'), 3, "Cloudflare"),
        ((403, {}, "<html>Blocked</html>"), 3, "status 403"),
    ],
)
@pytest.mark.slow
def test_one_refused_message_is_passed_over_and_the_gm_is_told(table, discord, reply, tries, cause):
    discord.replies.extend([reply] * tries)
    for text in ("one", "two"):
        table.owner.do("note", text=text)
    for _ in range(4):
        later()
    assert (contents(discord), Webhook.objects.get().stopped) == (["one"] * tries + ["two"], "")
    assert (cause in table.gm.text("table"), cause in table.owner.text("table")) == (True, False)


def test_a_block_that_passes_loses_nothing(table, discord):
    discord.replies.append((403, {}, '{"code": 40333}'))
    table.owner.do("note", text="one")
    later()
    later()
    assert (contents(discord), "refused" in table.gm.text("table")) == (["one", "one"], False)


@pytest.mark.parametrize("reply", [(401, {}, '{"code": 50027}'), (400, {}, '{"code": 220001}')])
def test_a_fault_of_the_webhook_itself_stops_mirroring(table, discord, reply):
    discord.replies.append(reply)
    table.owner.do("note", text="one")
    deliver()
    assert "mirroring is off" in Webhook.objects.get().stopped


@pytest.mark.parametrize(
    ("note", "sent"),
    [
        ("Map: https://a.example/the_docks?x=1&y=2#top.", "Map: <https://a.example/the_docks?x=1&y=2#top>."),
        ("(see https://a.example/Psi_(game)) @here", r"(see <https://a.example/Psi_(game)>) \@here"),
        ("[Safe](https://a.example/~b)", r"\[Safe\](<https://a.example/~b>)"),
        ("https://a.example/**x><@1>", r"<https://a.example/%2A%2Ax>\>\<\@1\>"),
        ("_" * 100 + " https://a.example/" + "*" * 170 + "x", r"\_" * 100 + " …"),
    ],
)
@pytest.mark.slow
def test_links_stay_usable_and_the_rest_stays_text(table, discord, note, sent):
    table.owner.do("note", text=note)
    deliver()
    assert (contents(discord), discord.received[0]["allowed_mentions"]) == ([sent], {"parse": []})
