"""Dropping rolls that still wait, when their day or one of their characters is gone."""

from collections.abc import Mapping, Sequence

from campaigns.changes import announce
from campaigns.visibility import Viewer
from characters.models import Character
from play.log.entries import record
from play.models import Audience, Entry, Kind, Pending
from rules.results import Line


def rolls_involving(character: Character) -> list[Pending]:
    waiting = Pending.objects.filter(campaign=character.campaign_id).select_related("author")
    return [roll for roll in waiting if character.ref in roll.everyone]


def _is_secret_attack(roll: Pending) -> bool:
    return roll.call_id is None and roll.request["audience"] != Audience.PUBLIC


def describe_dropped(rolls: Sequence[Pending], characters: Mapping[str, Character]) -> list[Line]:
    """Lines for the entry that drops them. Each is shown only to those who know everyone that it names."""
    lines = []
    for roll in rolls:
        refs = [ref for ref in (roll.request["actor"], *roll.request["targets"]) if ref in characters]
        if _is_secret_attack(roll) or roll.request["actor"] not in refs:
            continue
        actor, *targets = (characters[ref].name for ref in refs)
        if roll.call_id:
            text = f"The call on {actor} to roll {roll.title} is dropped."
        else:
            text = f"{actor}'s {roll.title} on {', '.join(targets)} is dropped, as it still waited for a defence."
        lines.append(Line(text, reveals_stats_of=tuple(refs), headline=True))
    return lines


def drop_rolls(viewer: Viewer, rolls: Sequence[Pending], entry: Entry) -> None:
    """They wait again if the entry is undone. Whoever made a secret attack is told of it in private."""
    if not rolls:
        return
    Pending.objects.filter(pk__in=[roll.pk for roll in rolls]).update(dropped_by=entry)
    for roll in filter(_is_secret_attack, rolls):
        text = f"{roll.title} is dropped, as it still waited for a defence."
        record(Viewer(viewer.campaign, roll.author), Kind.NOTE, text, audience=Audience.PRIVATE)
    announce(viewer.campaign.pk, "prompts")


def restore_rolls(entry: Entry) -> None:
    """Lets the rolls that the entry dropped wait again, less those whose call or characters have gone since."""
    dropped = list(Pending.with_dropped.filter(dropped_by=entry).exclude(call__undone=True))
    if not dropped:
        return
    in_play = {str(pk) for pk in entry.campaign.characters.in_play().values_list("pk", flat=True)}
    restored = [roll.pk for roll in dropped if in_play.issuperset(roll.everyone)]
    Pending.with_dropped.filter(pk__in=restored).update(dropped_by=None)
    announce(entry.campaign_id, "prompts")
