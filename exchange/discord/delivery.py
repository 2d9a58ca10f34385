"""Setting a webhook, and sending it entries from the log, well away from any roll."""

import re
from datetime import timedelta
from importlib.metadata import version
from itertools import islice
from urllib.parse import parse_qs, urlsplit

import httpx
from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from campaigns.changes import lock, locked
from campaigns.models import Campaign
from campaigns.visibility import Viewer
from exchange.discord.wording import message
from exchange.models import Webhook
from play.log.entries import record
from play.log.history import walk
from play.models import Audience, Entry, Kind
from rules.errors import RulesError

AT_ONCE = 5
TIMEOUT, LEASE, LONGEST_WAIT = 5, 120, 900  # seconds
TRIES_WHEN_BLOCKED = 3
_CLOUDFLARE_BLOCKED = 40333
# Discord's codes for faults that every later message would meet too.
_WEBHOOK_UNUSABLE = {
    10003: "its channel or thread is gone",
    10015: "it was deleted",
    50027: "its token is wrong",
    160005: "its thread is locked",
    220001: "a forum channel needs a thread_id in the address",
}
_REFUSALS = {
    200000: "the server's AutoMod blocked it",
    240000: "it has a link that Discord counts as harmful",
    _CLOUDFLARE_BLOCKED: "Cloudflare blocked it",
}
_HOSTS = ("discord.com", "discordapp.com", "ptb.discord.com", "canary.discord.com")


@transaction.atomic
def webhook_set(*, campaign: Campaign, url: str) -> None:
    """Only the id and the token are kept, so nothing is ever sent anywhere but to Discord."""
    shaped = re.fullmatch(
        r"https://([\w.]+)/api(?:/v\d+)?/webhooks/([0-9]{1,25}/[\w-]{1,150})/?(\?.*)?", url.strip(), re.ASCII
    )
    thread = parse_qs(urlsplit(url).query).get("thread_id", [""])[0] if shaped else ""
    if not shaped or shaped[1].lower() not in _HOSTS or not re.fullmatch("[0-9]{0,25}", thread):
        raise RulesError(
            "That is not a Discord webhook. Its address starts with https://discord.com/api/webhooks/.", "url"
        )
    Webhook(campaign=campaign, path=shaped[2], thread=thread, sent=lock(campaign.pk).log_length).save()


def _seconds(value: object, otherwise: float) -> float:
    try:
        return min(max(0.0, float(str(value))), 86_400)
    except ValueError:
        return otherwise


def _retry_after(response: httpx.Response) -> float:
    try:
        asked = response.json()["retry_after"]
    except (ValueError, KeyError, TypeError):
        asked = response.headers.get("Retry-After")
    return _seconds(asked, 5)


def _error_code(response: httpx.Response) -> int | None:
    """Discord's own code. A reply with none came from something in front of Discord."""
    try:
        return int(response.json()["code"])
    except (ValueError, KeyError, TypeError):
        return None


@transaction.atomic
def _tell_gm(hook: Webhook, text: str) -> None:
    if gm := hook.campaign.members.filter(is_gm=True).first():
        record(locked(Viewer(hook.campaign, gm)), Kind.NOTE, text, audience=Audience.PRIVATE)


@transaction.atomic
def _stop(hook: Webhook, cause: str) -> None:
    reason = f"Discord no longer accepts this table's webhook ({cause}), so mirroring is off. Set a new one."
    Webhook.objects.filter(pk=hook.pk, path=hook.path).update(stopped=reason)
    _tell_gm(hook, reason)


def _send(client: httpx.Client, hook: Webhook) -> tuple[float, bool]:
    """Sends the next few entries. Returns how long to wait before more, and whether that is for a failure."""
    mine = Webhook.objects.filter(pk=hook.pk, path=hook.path)
    unsent = Entry.objects.light().filter(seq__gt=hook.sent, seq__lte=hook.campaign.log_length)
    found = list(islice(walk(Viewer(hook.campaign), unsent, newest_first=False, batch=AT_ONCE), AT_ONCE))
    for entry, card in found:
        body = {"content": message(card), "allowed_mentions": {"parse": []}, "flags": 4}  # 4: no link previews
        query = {"wait": "true"} | ({"thread_id": hook.thread} if hook.thread else {})
        try:
            response = client.post(f"{settings.DISCORD_API}/webhooks/{hook.path}", params=query, json=body)
        except httpx.HTTPError:
            response = httpx.Response(503)
        if response.status_code == 429:
            return _retry_after(response), False
        if not response.is_success:
            status, code = response.status_code, _error_code(response)
            if status in (401, 404) or code in _WEBHOOK_UNUSABLE:
                _stop(hook, _WEBHOOK_UNUSABLE.get(code or 0, f"status {status}"))
                return 0, False
            # A block by Cloudflare may be for this message, or for this moment.
            may_pass = code in (None, _CLOUDFLARE_BLOCKED) and hook.failures + 1 < TRIES_WHEN_BLOCKED
            if may_pass or not response.is_client_error:
                return min(LONGEST_WAIT, 2 ** min(hook.failures, 20)), True
            cause = _REFUSALS.get(code or 0, f"status {status}")
            _tell_gm(hook, f"Discord refused one entry, by {card.by} ({cause}). Later ones are still mirrored.")
        hook.failures = 0
        mine.update(sent=entry.seq)
        if response.headers.get("X-RateLimit-Remaining") == "0":
            return _seconds(response.headers.get("X-RateLimit-Reset-After"), 2), False
    if len(found) < AT_ONCE:
        mine.update(sent=hook.campaign.log_length)
    return 0, False


def deliver() -> None:
    """A worker takes a lease on a webhook, so that two never send the same entry, and holds no lock while it waits."""
    due = Webhook.objects.filter(
        stopped="", sent__lt=F("campaign__log_length"), due_at__lte=timezone.now(), campaign__deleted_at=None
    )
    if not (hooks := list(due.select_related("campaign"))):
        return
    agent = f"DiscordBot ({settings.PUBLIC_URL or 'http://localhost'}, {version('psiweb')})"
    with httpx.Client(timeout=TIMEOUT, follow_redirects=False, headers={"User-Agent": agent}) as client:
        for hook in hooks:
            mine = Webhook.objects.filter(pk=hook.pk, path=hook.path)
            if mine.filter(due_at=hook.due_at).update(due_at=timezone.now() + timedelta(seconds=LEASE)):
                wait, failed = _send(client, hook)
                mine.update(
                    due_at=timezone.now() + timedelta(seconds=wait), failures=hook.failures + 1 if failed else 0
                )
