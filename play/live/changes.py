"""Which parts of a table's pages some news may have changed. What did is found by comparing, viewer by viewer."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from uuid import UUID

from play.models import EffectStatus, Entry, Kind, StoredEffect

News = set[tuple[str, str]]  # topics and details, as `campaigns.changes.announce` sends them


@dataclass
class Changes:
    everything: bool = False
    characters: set[UUID] = field(default_factory=set)
    roster: bool = False  # who is in play, and what each is called
    lineup: bool = False
    prompts: bool = False
    people: bool = False
    rollers: set[UUID] = field(default_factory=set)  # the seats that have a new recent roll


EVERYTHING = Changes(everything=True, roster=True, lineup=True, prompts=True, people=True)


def _can_change_prompts(effect: StoredEffect) -> bool:
    """Harm can wait to be accepted, and a power or a stance can change what someone must let go of."""
    return effect.status == EffectStatus.WAITING or (effect.starts_or_stops and effect.role in ("result", "fall"))


def changes_from(news: News, entries: Iterable[Entry]) -> Changes:
    changes = Changes()
    for topic, detail in news:
        if topic == "table":
            return EVERYTHING
        if topic == "character":
            changes.characters.add(UUID(detail))
            changes.roster = changes.lineup = changes.prompts = True
        elif topic == "prompts":
            changes.prompts = True
        elif topic == "presence":
            changes.people = True
    for entry in entries:
        changes.rollers.add(entry.author_id)
        if entry.kind != Kind.ROLL or any(map(_can_change_prompts, entry.own_effects)):
            changes.prompts = True
        changes.characters.update(UUID(effect.target) for effect in entry.own_effects)
        changes.lineup |= bool(entry.encounter_change)
        earlier = entry.about
        while earlier:  # it can reverse or apply whatever these did
            changes.characters.update(map(UUID, earlier.cast))
            changes.lineup |= bool(earlier.encounter_change)
            earlier = earlier.about
    return changes
