"""Levelling Psi Morphs characters up, and making the picks that a level gives. Each is an entry in the log."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.db import transaction

from campaigns.changes import locked
from campaigns.visibility import Viewer, Visibility
from characters.access import CharacterAccess
from characters.library import inventions_for
from characters.models import Character
from characters.roster import condition_tag, in_play
from characters.seen import ChangedElsewhere
from characters.services.saving import save_sheet
from characters.storage import load
from play.field_changes import save_field_changes
from play.log.drafts import EntryDraft
from play.models import Audience, EffectStatus, Entry, Kind, StoredEffect
from rules.conditions import Condition, Effect
from rules.errors import Refused
from rules.field_changes import FieldChange
from rules.options import Option, Text, parse_options
from rules.psimorphs import levelling
from rules.psimorphs.house import Rules
from rules.psimorphs.levelling import LevelUp
from rules.psimorphs.sciences import Discipline, Science
from rules.psimorphs.sheet import Sheet
from rules.sheets import path
from rules.values import NAME_LENGTH

LEVEL_UP, LEVEL_PICK = "level-up", "level-pick"  # the `action` of each entry

# Each id is the first part of a field's path.
OWN_WORDS: list[Option] = [
    Text("science_name", "Your name for it", NAME_LENGTH, default=""),
    Text("description", "What it looks like", 500, default="", help="Both are optional, and can change at any time."),
]


def _audience(characters: Iterable[Character]) -> Audience:
    """The table is not told that someone whom it cannot look at has grown."""
    is_known = (
        each.visibility == Visibility.OPEN or (each.seat_id and each.visibility == Visibility.STAGE)
        for each in characters
    )
    return Audience.PUBLIC if any(is_known) else Audience.PRIVATE


def level_ups(viewer: Viewer, characters: Collection[Character], typed: Mapping[str, Any]) -> list[LevelUp]:
    """What a level up would do to each. It changes nothing."""
    if not characters:
        raise Refused("Choose at least one character who is in play.", "who")
    rules = viewer.campaign.rules
    values = parse_options(levelling.options(rules), typed)
    sheets: Mapping[str, Any] = load(characters)
    return [
        levelling.level_up(sheets[each.ref], rules, values, has_player=each.seat_id is not None) for each in characters
    ]


@transaction.atomic
def level_up(
    *, viewer: Viewer, who: Collection[str], typed: Mapping[str, Any], levels_seen: Mapping[str, str]
) -> Entry:
    """`levels_seen` are those that the GM's page showed, by ref."""
    viewer = locked(viewer)
    characters = [character for character in in_play(viewer.campaign) if character.ref in who]
    steps = level_ups(viewer, characters, typed)
    for character, step in zip(characters, steps, strict=True):
        if levels_seen.get(character.ref) not in (None, str(step.before.level)):
            raise ChangedElsewhere(f"Nobody went up, as {character} is now level {step.before.level}. Look again.")
        save_field_changes(CharacterAccess(character, viewer), step.field_changes)
    draft = EntryDraft(viewer, characters)
    draft.apply(step.effect for step in steps)
    return draft.record(
        Kind.STEP,
        "Level up",
        action=LEVEL_UP,
        audience=_audience(characters),
        lines=[line for step in steps for line in step.lines],
        field_changes=[change for step in steps for change in step.field_changes],
    )


def last_level_up(character: Character) -> list[tuple[str, list[str]]]:
    """What the character's newest level changed: each heading, with its figures before and after."""
    effects = StoredEffect.objects.filter(character=character, entry__action=LEVEL_UP, status=EffectStatus.APPLIED)
    if not (effect := effects.select_related("entry").last()):
        return []
    lines = [line for line in effect.entry.resolved.lines if character.ref in line.reveals_stats_of]
    return [(line.label.rpartition(": ")[2], line.note.split(", ")) for line in lines]


def morph(access: CharacterAccess) -> tuple[Sheet, Rules]:
    assert isinstance(access.sheet, Sheet)
    assert isinstance(access.rules, Rules)
    return access.sheet, access.rules


def offers(access: CharacterAccess, family: str) -> dict[str, Science | Discipline]:
    library = [invention.ability for invention in inventions_for(access.viewer, None)]
    return levelling.on_offer(*morph(access), family, library)


def _waiting_pick(access: CharacterAccess, tag: str) -> Condition:
    for family in levelling.FAMILIES:
        for pick in levelling.waiting_picks(*morph(access), family):
            if condition_tag(pick) == tag:
                return pick
    raise ChangedElsewhere("That pick has been made or taken back since this page was shown.")


def _is_a_players_invention(access: CharacterAccess, ability_id: str) -> bool:
    return inventions_for(access.viewer, None).filter(definition__id=ability_id).exclude(seat__is_gm=True).exists()


def _record_pick(access: CharacterAccess, pick: Condition, effects: list[Effect], changes: list[FieldChange]) -> Entry:
    assert access.viewer is not None
    draft = EntryDraft(access.viewer, [access.character])
    draft.apply(effects)
    title = f"New {pick.key.removesuffix('s')}"
    audience = _audience([access.character])
    return draft.record(Kind.STEP, title, action=LEVEL_PICK, audience=audience, field_changes=changes)


@transaction.atomic
def pick_make(*, access: CharacterAccess, tag: str, ability_id: str, words: Mapping[str, Any]) -> Entry:
    """The player's own words for a science stay if the pick is undone, for when they pick it again."""
    access = access.locked()
    pick = _waiting_pick(access, tag)
    ability = offers(access, pick.key).get(ability_id)
    if ability is None:
        gone = "That one is not on offer now. " if ability_id else ""
        raise Refused(f"{gone}Choose one of these {pick.key}.")
    change, effect = levelling.taking(morph(access)[0], pick, ability)
    save_field_changes(access, [change], approved=access.is_gm or not _is_a_players_invention(access, ability.id))
    texts = {path(name, ability.id): text for name, text in parse_options(OWN_WORDS, words).items() if text}
    if texts and isinstance(ability, Science):
        access = access.locked()
        save_sheet(access, access.character.game.edit(access.sheet, texts))
    return _record_pick(access, pick, [effect], [change])


@transaction.atomic
def pick_pass_up(*, access: CharacterAccess, tag: str) -> Entry:
    access = access.locked()
    pick = _waiting_pick(access, tag)
    return _record_pick(access, pick, levelling.passing_up(morph(access)[0], pick), [])
