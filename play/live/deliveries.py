"""What each open page is to be sent: the entries that it may see, and the parts that differ from what it shows."""

from dataclasses import dataclass
from uuid import UUID

from campaigns.models import Member
from campaigns.visibility import Viewer
from play.live.changes import EVERYTHING, News, changes_from
from play.live.log_events import EntryEvents
from play.live.parts import PartRenderer
from play.live.state import TableState
from play.live.watchers import Watcher, event
from play.log.entries import entries_after

BATCH = 100  # entries
ROLL_FORM = "roll-form"  # among the names of what changed, it makes the roll form ask for its lists of characters too


@dataclass(frozen=True)
class Delivery:
    watcher: Watcher
    data: bytes
    seq: int
    digests: dict[str, int] | None = None
    last: bool = False

    def hand_over(self) -> None:
        self.watcher.seq, self.watcher.digests = self.seq, self.digests
        if self.data:
            self.watcher.send(self.data, last=self.last)


def _page_digest(digests: dict[str, int]) -> str:
    return f"{sum(digests.values()):x}"


def _update(watcher: Watcher, viewer: Viewer, renderer: PartRenderer) -> tuple[bytes, dict[str, int]]:
    """The event, which is empty if nothing differs in this viewer's view, and the digests that the page then has."""
    state, shown = renderer.state, watcher.digests or {}
    parts = renderer.changed_parts(viewer, watcher.page)
    digests = {} if state.changes.everything else dict(shown)
    for id in state.changed_ids:
        digests.pop(str(id), None)
    digests |= {name: part.digest for name, part in parts.items()}
    # An NPC who is off has no part, but a GM's roll form can be acting as it.
    unlisted = set(map(str, state.changed_ids)) - parts.keys() if viewer.is_gm and watcher.page == "table" else set()
    has_missed_nothing = watcher.digests is None and watcher.claimed_digest == _page_digest(digests)
    if has_missed_nothing or (digests == watcher.digests and not unlisted):
        return b"", digests
    differing = {name: part for name, part in parts.items() if part.digest != shown.get(name)}
    changed = set(differing) | unlisted
    roster_differs = digests.keys() != shown.keys() or any(part.facts for part in differing.values())
    offers_help = any(part.offers_help for part in differing.values())
    if (state.changes.roster and roster_differs) or offers_help or "fighters" in differing:
        changed.add(ROLL_FORM)
    html = "".join(part.html for part in differing.values())
    return event("update", {"html": html, "changed": sorted(changed), "digest": _page_digest(digests)}), digests


def deliveries(campaign_id: UUID, watchers: list[Watcher], news: News) -> tuple[list[Delivery], bool]:
    """What each is to be sent, and whether any has more of the log to come."""
    logs = {seq: entries_after(campaign_id, seq, BATCH) for seq in {watcher.seq for watcher in watchers}}
    # Seats are read after the log, so that nobody gets an entry that was written after they lost theirs.
    seats = Member.objects.filter(campaign=campaign_id, campaign__deleted_at=None).select_related("campaign")
    if not (members := {member.pk: member for member in seats}):
        return [Delivery(watcher, event("gone"), watcher.seq, last=True) for watcher in watchers], False
    campaign = next(iter(members.values())).campaign
    changes = changes_from(news, (entry for entries in logs.values() for entry in entries))
    changed = PartRenderer(TableState(campaign, members.values(), changes))
    whole = changed if changes.everything else PartRenderer(TableState(campaign, members.values(), EVERYTHING))
    entry_events, found = EntryEvents(), []
    for watcher in watchers:
        viewer, entries = watcher.viewer(campaign, members), logs[watcher.seq]
        restored = watcher.seq > campaign.log_length  # from an older backup
        if not viewer or restored or ("signed-out", watcher.session) in news:
            found.append(Delivery(watcher, event("gone"), watcher.seq, last=True))
            continue
        is_new = watcher.digests is None
        data = event("gap") if is_new and watcher.skipped_entries else b""
        for entry in entries:
            if entry_event := entry_events.for_viewer(entry, viewer):
                data += event("entry", entry_event)
        if ("log-renamed", "") in news:
            data += event("renamed")
        update, digests = _update(watcher, viewer, whole if is_new else changed)
        found.append(Delivery(watcher, data + update, entries[-1].seq if entries else watcher.seq, digests))
    return found, any(len(entries) == BATCH for entries in logs.values())
