"""The defences that a waiting attack leaves a character, with their odds as far as one viewer may know them."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from campaigns.visibility import Viewer
from characters.roster import VisibleCharacter
from characters.storage import without_secrets
from play.models import Audience, Pending
from play.rolling.rolls import RollRequest
from rules.actions import Plan
from rules.defences import DefenceOffer, Threat
from rules.errors import RulesError
from rules.results import Slice
from rules.sheets import Sheet


@dataclass(frozen=True)
class DefenceChoice:
    offer: DefenceOffer
    endings: tuple[Slice, ...] = ()  # of the attack on this character, or none where the odds may not be known

    @property
    def chance(self) -> Fraction | None:
        """That the attack fails."""
        if not self.endings:
            return None
        return sum((ending.chance for ending in self.endings if ending.tone in ("miss", "draw")), Fraction(0))

    @property
    def chance_of_harm(self) -> Fraction:
        harmful = (ending.chance for ending in self.endings if ending.tone in ("light", "heavy", "final"))
        return sum(harmful, Fraction(0))

    @property
    def merit(self) -> tuple[Fraction, Fraction]:
        return self.chance or Fraction(0), self.offer.average


def may_know_of(viewer: Viewer, pending: Pending, cast: Mapping[str, VisibleCharacter]) -> bool:
    """Whether the viewer may be told whose attack it is, and what. It is as secret as its card will be."""
    request = pending.request
    allowed = viewer.is_gm or viewer.is_seat(pending.author_id) or request["audience"] == Audience.PUBLIC
    return allowed and all(ref in cast for ref in (request["actor"], *request["targets"]))


def known_plan(viewer: Viewer, request: RollRequest, cast: Mapping[str, VisibleCharacter]) -> Plan | None:
    """The roll's plan, made from what the viewer may know. There is none unless they know whoever makes it."""

    def sheet_of(id: object) -> Sheet:
        visible = cast[str(id)]
        return visible.sheet or without_secrets(visible.unredacted_sheet)

    makers = filter(None, [request.actor, *request.partners, request.vehicle])
    if not all(str(id) in cast for id in request.everyone) or not all(cast[str(id)].known for id in makers):
        return None
    game, rules = viewer.campaign.game, viewer.campaign.rules
    actor, vehicle = sheet_of(request.actor), sheet_of(request.vehicle) if request.vehicle else None
    targets, partners = ([sheet_of(id) for id in dict.fromkeys(ids)] for ids in (request.targets, request.partners))
    try:
        action = game.action(request.action, actor, rules, vehicle)
        scene = action.stage(actor, targets, request.options, rules, partners, vehicle)
        return scene.action.plan(scene)
    except RulesError:
        return None


def defence_choices(
    viewer: Viewer, pending: Pending, ref: str, threat: Threat, cast: Mapping[str, VisibleCharacter]
) -> list[DefenceChoice]:
    """The best first. `cast` holds those in the roll whom the viewer can see."""
    game, rules = viewer.campaign.game, viewer.campaign.rules
    offers = game.defence_offers(cast[ref].unredacted_sheet, rules, threat)
    plan = known_plan(viewer, RollRequest.read(pending.request), cast) if may_know_of(viewer, pending, cast) else None

    def endings(offer: DefenceOffer) -> tuple[Slice, ...]:
        if plan is None or game.threats(plan).get(ref) != threat:
            return ()
        odds = game.defended(plan, rules, {ref: offer.defence}).odds()
        return next((spread.slices for spread in odds.spreads if spread.target == ref), ()) if odds else ()

    choices = [DefenceChoice(offer, endings(offer)) for offer in offers]
    return sorted(choices, key=lambda choice: choice.merit, reverse=True)
