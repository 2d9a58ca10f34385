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
    who_can_act: bool = False  # which decides who is said to be next
    prompts: bool = False
    questions: bool = False  # those that wait for the GM
    people: bool = False
    rollers: set[UUID] = field(default_factory=set)  # the seats that have a new recent roll


EVERYTHING = Changes(everything=True, roster=True, lineup=True, prompts=True, questions=True, people=True)


def _can_change_prompts(effect: StoredEffect) -> bool:
    """Harm can wait to be accepted, and a power or a stance can change what someone must let go of."""
    return effect.status == EffectStatus.WAITING or (effect.starts_or_stops and effect.role in ("result", "fall"))


def _can_fell_or_raise(effect: StoredEffect) -> bool:
    """Most rolls only count an action or a shot, which is a cost too slight to be told."""
    return effect.role != "cost" or bool(effect.text)


def changes_from(news: News, entries: Iterable[Entry]) -> Changes:
    changes = Changes()
    for topic, detail in news:
        if topic == "table":
            return EVERYTHING
        if topic == "character":
            changes.characters.add(UUID(detail))
            changes.roster = changes.lineup = changes.prompts = changes.questions = True
        elif topic == "prompts":
            changes.prompts = True
        elif topic == "questions":
            changes.questions = True
        elif topic == "presence":
            changes.people = True
    for entry in entries:
        if entry.stage_change or (entry.about and entry.about.stage_change):
            return EVERYTHING
        changes.rollers.add(entry.author_id)
        if entry.kind != Kind.ROLL or any(map(_can_change_prompts, entry.own_effects)):
            changes.prompts = True
        changes.characters.update(UUID(effect.target) for effect in entry.own_effects)
        changes.questions |= entry.wants_reply or bool(entry.about)
        changes.lineup |= bool(entry.encounter_change)
        changes.who_can_act |= bool(entry.about) or any(map(_can_fell_or_raise, entry.own_effects))
        earlier = entry.about
        while earlier:  # it can reverse or apply whatever these did
            changes.characters.update(map(UUID, earlier.cast))
            changes.lineup |= bool(earlier.encounter_change)
            earlier = earlier.about
    return changes
