"""What the table is waiting for, as one viewer may know it: a called roll, a defence, or accepting harm."""

from dataclasses import dataclass, replace
from uuid import UUID

from campaigns.controls import Control, controls
from campaigns.visibility import Sight, Viewer
from characters.access import sight_of
from characters.models import Character
from play.live.let_go import LetGoPrompt, let_go_prompts
from play.live.state import TableState
from play.log.card_visibility import card_for
from play.log.cards import SOMEONE, Card, Change
from play.models import Audience, EffectStatus, Pending
from play.rolling.submission import PREFIX
from rules.waiting_rolls import personal_options

_MOST_HARM_SHOWN = 20


@dataclass(frozen=True)
class RollPrompt:
    id: UUID
    ref: str  # empty where the viewer may not know whom it waits for
    text: str
    button: str  # empty where the viewer can only wait
    can_cancel: bool
    controls: tuple[Control, ...] = ()  # what the one who is called on may choose


Prompt = RollPrompt | LetGoPrompt


def _plays(viewer: Viewer, character: Character | None) -> bool:
    return character is not None and sight_of(viewer, character) == Sight.ALL


def _personal_controls(pending: Pending, roller: Character, state: TableState) -> tuple[Control, ...]:
    campaign, request, sheet = state.campaign, pending.request, state.sheets([roller])[roller.ref]
    options = personal_options(campaign.game, sheet, campaign.rules, request["action"], request.get("options", {}))
    brief = [replace(option, help="") for option in options]  # a prompt has little room
    return tuple(controls(brief, prefix=PREFIX, scope=f"{pending.pk}-{roller.ref}"))


def _prompts_of(viewer: Viewer, pending: Pending, state: TableState) -> list[RollPrompt]:
    asked_for_it = viewer.is_gm or viewer.is_seat(pending.author_id)
    characters = state.characters([pending.request["actor"], *pending.waiting])
    visible = {ref: character for ref, character in characters.items() if sight_of(viewer, character)}
    attacker = visible.get(pending.request["actor"])
    attack = "an attack"
    if attacker and (asked_for_it or pending.request["audience"] == Audience.PUBLIC):
        attack = f"{attacker}'s {pending.title}"
    prompts = []
    for ref, dice in pending.waiting.items():
        if pending.call_id and ref not in characters:  # a file of version 1 can call on someone who has left play
            continue
        name, mine = visible.get(ref, SOMEONE), _plays(viewer, visible.get(ref))
        if pending.call_id:
            text, button = f"The GM calls on {name} to roll {pending.title}.", "Roll"
        elif mine and dice:
            text, button = f"{name} must defend against {attack}, with {dice[0]}d{dice[1]}.", "Defend"
        else:
            text, button = f"{name} must defend against {attack}.", ""
        if mine or asked_for_it:
            own = _personal_controls(pending, visible[ref], state) if mine and pending.call_id else ()
            prompts.append(RollPrompt(pending.pk, ref if mine else "", text, button if mine else "", asked_for_it, own))
    return prompts


def prompts_for(viewer: Viewer, state: TableState) -> list[Prompt]:
    rolls = [prompt for pending in state.pending for prompt in _prompts_of(viewer, pending, state)]
    return [*let_go_prompts(viewer, state), *rolls]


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
