"""The GM changes what a roll came to."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, cast

from django.db import transaction

from campaigns.changes import locked
from campaigns.models import Campaign
from campaigns.visibility import Viewer
from characters.storage import CONDITION_COLUMNS, load
from play.effects import apply_effects, effects_with_follow_ups, set_effect_statuses, store_status_changes
from play.log.entries import record
from play.models import ROLLS, Audience, ConditionChange, ConditionVerb, EffectStatus, Entry, Kind, StoredEffect
from play.quakes import catch_up_with_quake
from play.rolling import rolls
from play.since_a_roll import count_time_passed, moved_since
from rules import past_rolls
from rules.conditions import Condition, Effect, Role
from rules.errors import Refused
from rules.options import Choice, Option, parse_options
from rules.past_rolls import PastRoll, StandingEffect

AS_ROLLED = "as-rolled"
_OUTCOMES = {AS_ROLLED: "Leave it as it is", "success": "Success", "draw": "Draw", "failure": "Failure"}


def _outcome_options(entry: Entry) -> list[Option]:
    names = {ref: entry.cast[ref]["name"] for ref in (*entry.targets, entry.actor)}
    help = ""
    if len(entry.targets) > 1 and entry.actor not in entry.targets:
        help = f"An outcome for {names[entry.actor]}, who rolled, goes for every target."
    return [Choice("target", "For", names, help=help), Choice("outcome", "Outcome", _OUTCOMES)]


def overrule_options(viewer: Viewer, entry: Entry, ref: str) -> list[Option]:
    """With the harm that fits the character `ref`, or else the first that the overrule could be for."""
    refs, overruling = [*entry.targets, entry.actor], viewer.campaign.game.overruling
    character = viewer.campaign.characters.filter(pk=ref if ref in refs else refs[0]).first()
    return [*_outcome_options(entry), *(overruling.options_for(character.kind) if character else overruling.options)]


def _standing_overrules(entry: Entry) -> list[Entry]:
    return list(entry.follow_ups.filter(kind=Kind.OVERRULE, undone=False).order_by("seq"))


def _engine_effects(stored: Sequence[StoredEffect]) -> list[Effect]:
    """Each with the conditions that it started."""
    started = defaultdict(list)
    changes = ConditionChange.objects.filter(effect__in=stored, verb=ConditionVerb.STARTED)
    for change in changes.select_related("condition"):
        row = change.condition
        columns = {name: getattr(row, name) for name in CONDITION_COLUMNS}
        started[change.effect_id].append(Condition.model_construct(id=row.pk, upheld=bool(row.anchor_id), **columns))
    return [Effect(each.target, each.text, cast(Role, each.role), tuple(started[each.pk])) for each in stored]


def standing_effects(entry: Entry) -> list[StoredEffect]:
    return [effect for effect in effects_with_follow_ups(entry) if effect.status != EffectStatus.REVERSED]


def reverse_effects(replaced: Sequence[StoredEffect]) -> list[tuple[StoredEffect, str]]:
    """Returns the status that each had, and that of any treatment that goes with them."""
    statuses_before = [(effect, effect.status) for effect in replaced]
    treatments = set_effect_statuses([(effect, EffectStatus.REVERSED) for effect in replaced])
    statuses_before += [(effect, EffectStatus.APPLIED) for effect in treatments]
    return statuses_before


def past_roll(campaign: Campaign, entry: Entry, standing: Sequence[StoredEffect]) -> PastRoll:
    amendments = _standing_overrules(entry)
    last_throw = next((each for each in amendments if each.is_reroll), entry)
    overrules = [each for each in amendments if not each.is_reroll]
    thrown = {entry.pk, last_throw.pk}
    by_hand = {each.pk for each in overrules if not each.resolved.outcome}
    return PastRoll(
        game=campaign.game,
        scene=entry.scene,
        actor=entry.actor,
        targets=entry.targets,
        rolled=last_throw.resolved,
        overruled_outcomes=[
            (str(each.concerns_id), each.resolved.outcome)
            for each in overrules
            if each.resolved.outcome and each.concerns_id
        ],
        standing=[
            StandingEffect(effect, of_the_roll=row.entry_id in thrown, by_hand=row.entry_id in by_hand)
            for row, effect in zip(standing, _engine_effects(standing), strict=True)
        ],
        sheets_now=load(campaign.characters.filter(pk__in=entry.cast)),
        actor_in_play=campaign.characters.in_play().filter(pk=entry.actor).exists(),
        moved_since=moved_since(entry),
    )


@transaction.atomic
def overrule(*, viewer: Viewer, entry: Entry, typed: Mapping[str, Any]) -> Entry:
    """What the overrule lands is as secret as the roll. On a blind roll, it too is held until the reveal."""
    viewer = locked(viewer)
    campaign, entry = viewer.campaign, Entry.objects.get(pk=entry.pk)
    if entry.undone or entry.kind not in ROLLS or not entry.actor:
        raise Refused("Only a character's roll that still stands can be overruled.")
    values = parse_options([*_outcome_options(entry), *campaign.game.overruling.options], typed)
    ref, outcome = values["target"], None if values["outcome"] == AS_ROLLED else values["outcome"]
    if not (character := campaign.characters.filter(pk=ref).first()):
        raise Refused("That character is gone.", "target")
    standing = standing_effects(entry)
    decided = past_rolls.overrule(past_roll(campaign, entry, standing), ref, outcome, values, rolls.fresh_dice())

    replaced = [standing[position] for position in sorted(decided.reversed_positions)]
    statuses_before = reverse_effects(replaced)
    secret = entry.audience != Audience.PUBLIC and not entry.revealed
    status = EffectStatus.HELD if secret and entry.audience == Audience.BLIND else EffectStatus.APPLIED
    effects = apply_effects(
        campaign, [(effect, status) for effect in decided.result.effects], secret=secret, anchor_id=decided.anchor
    )
    count_time_passed(entry, effects)
    effects += catch_up_with_quake(campaign, entry)
    entry.overruled = True
    if outcome == "success":  # it may now reach a mind's layers, which the GM has not been offered
        entry.dismissed = False
    entry.save(update_fields=["overruled", "dismissed"])
    overruling = record(
        viewer,
        Kind.OVERRULE,
        "",
        effects,
        changed_effects=replaced,
        about=entry,
        cast=entry.cast,
        result=decided.result,
        concerns=character,
    )
    store_status_changes(overruling, statuses_before)
    return overruling


def _builds_on(later: Entry, earlier: Entry, roll: Entry) -> bool:
    if later.concerns_id == earlier.concerns_id or later.status_changes.filter(effect__entry=earlier).exists():
        return True
    if any(each.resolved.outcome and str(each.concerns_id) not in roll.targets for each in (later, earlier)):
        return True  # one of them is for every target
    # What the roller gets, such as a maintained power, hangs on the outcomes for all targets together.
    roller_got_something = any(e.target == roll.actor and e.role == "result" for e in effects_with_follow_ups(roll))
    return bool(later.resolved.outcome and earlier.resolved.outcome and roller_got_something)


def withdraw(overruling: Entry, roll: Entry) -> None:
    """Checks that an overrule can be undone by itself, and marks whether its roll is still overruled without it."""
    others = [each for each in _standing_overrules(roll) if each.pk != overruling.pk]
    if any(_builds_on(each, overruling, roll) for each in others if each.seq > overruling.seq):
        raise Refused("A later overrule builds on this one. Undo that first.")
    roll.overruled = bool(others)
    roll.save(update_fields=["overruled"])
