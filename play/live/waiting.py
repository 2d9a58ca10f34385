"""What the table is waiting for, as one viewer may know it: a called roll, a defence, or accepting harm."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from uuid import UUID

from campaigns.controls import Control, controls
from campaigns.visibility import Sight, Viewer
from characters.access import sight_of
from characters.models import Character
from characters.roster import VisibleCharacter
from play.live.defence_prompts import DefencePrompt
from play.live.let_go import LetGoPrompt, let_go_prompts
from play.live.state import TableState
from play.log.card_visibility import card_for
from play.log.cards import SOMEONE, Card, Change
from play.models import Audience, EffectStatus, Pending
from play.rolling.defence_choices import defence_choices, known_plan, may_know_of
from play.rolling.rolls import RollRequest
from play.rolling.submission import PREFIX
from rules.defences import Threat
from rules.waiting_rolls import personal_options

_MOST_HARM_SHOWN = 20
_MOST_ROLLS_SHOWN = 24  # the rest come up as these are answered


@dataclass(frozen=True)
class RollPrompt:
    """A called roll, or a defence that is someone else's to make."""

    id: UUID
    ref: str  # empty where the viewer can only wait
    text: str
    can_cancel: bool
    controls: tuple[Control, ...] = ()  # what the one who is called on may choose
    chance: Fraction | None = None  # of passing, where it may be known
    template = "play/prompts/roll.html"


Prompt = RollPrompt | DefencePrompt | LetGoPrompt


def _plays(viewer: Viewer, character: Character | None) -> bool:
    return character is not None and sight_of(viewer, character) == Sight.ALL


def _personal_controls(pending: Pending, roller: Character, state: TableState) -> tuple[Control, ...]:
    campaign, request, sheet = state.campaign, pending.request, state.sheets([roller])[roller.ref]
    options = personal_options(campaign.game, sheet, campaign.rules, request["action"], request.get("options", {}))
    brief = [replace(option, help="") for option in options]  # a prompt has little room
    return tuple(controls(brief, prefix=PREFIX, scope=f"{pending.pk}-{roller.ref}"))


def _visible_cast(viewer: Viewer, pending: Pending, state: TableState) -> dict[str, VisibleCharacter]:
    seen = [character for character in state.characters(pending.everyone).values() if sight_of(viewer, character)]
    sheets, rules = state.sheets(seen), state.campaign.rules
    return {each.ref: VisibleCharacter(each, sight_of(viewer, each), sheets[each.ref], rules, viewer) for each in seen}


def _chance_of_called_roll(viewer: Viewer, pending: Pending, cast: Mapping[str, VisibleCharacter]) -> Fraction | None:
    if pending.request["audience"] == Audience.BLIND and not viewer.is_gm:
        return None
    plan = known_plan(viewer, RollRequest.read(pending.request), cast)
    odds = plan.odds() if plan else None
    return odds.success if odds else None


def _call_prompts(viewer: Viewer, pending: Pending, state: TableState) -> Iterator[RollPrompt]:
    cast = _visible_cast(viewer, pending, state)
    for ref in pending.waiting:
        if ref in cast and cast[ref].mine:
            roller = cast[ref].character
            text = f"The GM calls on {roller} to roll {pending.title}."
            own, chance = _personal_controls(pending, roller, state), _chance_of_called_roll(viewer, pending, cast)
            yield RollPrompt(pending.pk, ref, text, viewer.is_gm, own, chance)


def _attack_prompts(viewer: Viewer, pending: Pending, state: TableState) -> Iterator[RollPrompt | DefencePrompt]:
    asked_for_it = viewer.is_gm or viewer.is_seat(pending.author_id)
    cast, threats = _visible_cast(viewer, pending, state), pending.threats
    attacker = cast[pending.request["actor"]].character if may_know_of(viewer, pending, cast) else None
    attack = f"{attacker}'s {pending.title}" if attacker else "an attack"
    for ref in pending.waiting:
        defender = cast.get(ref)
        text = f"{defender.character if defender else SOMEONE} must defend against {attack}."
        if defender and defender.mine:
            choices = defence_choices(viewer, pending, ref, Threat.read(threats[ref]), cast) if ref in threats else []
            yield DefencePrompt(pending.pk, defender.character, attacker, text, choices, asked_for_it)
        elif asked_for_it:
            yield RollPrompt(pending.pk, "", text, can_cancel=True)


def roll_prompts(viewer: Viewer, state: TableState) -> Iterator[RollPrompt | DefencePrompt]:
    for pending in state.pending:
        prompts_of = _call_prompts if pending.call_id else _attack_prompts
        yield from prompts_of(viewer, pending, state)


def prompts_for(viewer: Viewer, state: TableState) -> list[Prompt]:
    return [*let_go_prompts(viewer, state), *islice(roll_prompts(viewer, state), _MOST_ROLLS_SHOWN)]


def waiting_harm(viewer: Viewer, state: TableState) -> list[tuple[Card, Change]]:
    """It goes by who plays each character now, and not by who did when the harm was rolled."""
    entries = state.entries_with_waiting_harm
    characters = state.characters(effect.target for entry in entries for effect in entry.own_effects)
    waiting = []
    for card in filter(None, (card_for(entry, viewer) for entry in entries)):
        for change in card.changes:
            if change.status == EffectStatus.WAITING and _plays(viewer, characters.get(change.ref)):
                waiting.append((card, replace(change, can_apply=viewer.can_act)))
    return waiting[:_MOST_HARM_SHOWN]
