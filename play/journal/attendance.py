"""Who was at an evening, as far as one viewer's cards say, with those who only watched."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.db.models import Q

from campaigns.visibility import Viewer
from play.journal.evenings import Evening
from play.log.cards import Card
from play.models import FOLLOW_UPS, Entry
from rules.values import folded

_WHO = ("author_id", "actor", "targets")


@dataclass(frozen=True)
class Attendee:
    name: str
    is_gm: bool
    characters: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Attendance:
    people: list[Attendee]
    other_characters: list[str]


def _signed_cards(viewer: Viewer, evening: Evening) -> Iterator[tuple[Entry, Card]]:
    """One card that names its author for each way that people and characters met, and not the whole evening's."""
    entries = evening.entries(viewer).filter(undone=False).exclude(kind__in=FOLLOW_UPS)
    firsts = entries.order_by(*_WHO, "seq").distinct(*_WHO)
    for entry, card in evening.cards(viewer, Q(pk__in=list(firsts.values_list("pk", flat=True)))):
        if card.by:
            yield entry, card
            continue
        alike = entries.filter(author=entry.author_id, actor=entry.actor, targets=entry.targets)
        if signed := next((each for each in evening.cards(viewer, Q(pk__in=alike)) if each[1].by), None):
            yield signed


def attendance_at(viewer: Viewer, evening: Evening) -> Attendance:
    present = set(viewer.campaign.sittings.filter(evening.writing).values_list("member", flat=True))
    roles: dict[str, dict[str, str]] = {}
    for entry, card in sorted(_signed_cards(viewer, evening), key=lambda signed: signed[0].seq):
        present.add(entry.author_id)
        roles |= {ref: entry.cast[ref] for ref in card.refs}
    members = viewer.campaign.members.filter(pk__in=present)
    people = {str(member.pk): Attendee(member.name, member.is_gm) for member in members}
    others = []
    for role in sorted(roles.values(), key=lambda role: folded(role["name"])):
        if player := people.get(role["seat"]):
            player.characters.append(role["name"])
        else:
            others.append(role["name"])
    return Attendance(list(people.values()), others)
