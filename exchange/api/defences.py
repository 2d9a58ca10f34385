"""The attacks that wait for a defence, and answering one."""

from typing import Self
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field

from accounts import limits
from characters.access import plays
from exchange.api.requests import REFUSALS, Problem, viewer_of
from play.live.changes import Changes
from play.live.defence_prompts import DefencePrompt
from play.live.state import TableState
from play.live.waiting import roll_prompts
from play.rolling import prompts
from rules.defences import Defence
from rules.dice import MAX_FACES
from rules.values import Value

router = Router()


class DefenceOnOffer(Value):
    defence: Defence
    name: str
    summary: str
    cost: str
    average: str = Field(description="An exact fraction.")
    chance: str | None = Field(description="That the attack fails. Null if the attacker's sheet is closed to you.")


class WaitingDefence(Value):
    attack: UUID
    character: UUID
    text: str
    choices: list[DefenceOnOffer] = Field(description="The best first.")

    @classmethod
    def of(cls, prompt: DefencePrompt) -> Self:
        choices = [
            DefenceOnOffer(
                defence=choice.offer.defence,
                name=choice.offer.name,
                summary=choice.offer.summary,
                cost=choice.offer.cost,
                average=str(choice.offer.average),
                chance=None if choice.chance is None else str(choice.chance),
            )
            for choice in prompt.choices
        ]
        return cls(attack=prompt.id, character=prompt.defender.pk, text=prompt.text, choices=choices)


class ChosenDefence(Value):
    attack: UUID
    character: UUID
    defence: Defence = Defence()
    dice: tuple[int, ...] = Field(default=(), max_length=MAX_FACES, description="The faces of physical dice.")


@router.get("/defences", response={200: list[WaitingDefence], REFUSALS: Problem}, url_name="defences")
def defences(request: HttpRequest) -> list[WaitingDefence]:
    """The attacks that wait for a defence that you may choose."""
    viewer = viewer_of(request)
    waiting = roll_prompts(viewer, TableState(viewer.campaign, [], Changes()))
    return [WaitingDefence.of(prompt) for prompt in waiting if isinstance(prompt, DefencePrompt)]


@router.post("/defend", response={204: None, REFUSALS: Problem}, url_name="defend")
def defend(request: HttpRequest, chosen: ChosenDefence) -> HttpResponse:
    """The attack is rolled once all its defenders have answered. An answer that comes twice does nothing."""
    viewer = viewer_of(request)
    limits.ROLLS.spend(viewer.seat.pk)
    if not plays(viewer, str(chosen.character)):
        raise Http404
    prompts.answer(
        viewer=viewer, pending_id=chosen.attack, ref=str(chosen.character), faces=chosen.dice, defence=chosen.defence
    )
    return HttpResponse(status=204)
