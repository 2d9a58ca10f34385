"""The odds of a roll that is yet to be made, as far as one viewer may know them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from campaigns.visibility import Viewer
from characters.roster import VisibleCharacter
from play.models import Audience
from play.rolling.requests import PageRequest
from play.rolling.rolls import RollRequest, audience_of, defenders_to_ask, fully_known, layout_for, stage
from rules.errors import RulesError
from rules.places import Layout
from rules.results import Line, Odds, total
from rules.scenes import AnyScene
from rules.situations import refuse_easier_roll


@dataclass(frozen=True)
class Preview:
    scene: AnyScene
    lines: list[Line]
    odds: Odds | None
    names: dict[str, str]
    stand_in: str  # what the odds are against, where that is not the real target
    audience: Audience | None = None
    defender_chooses: bool = False  # the odds are against the best free defence, and a player may choose another
    range_and_cover: Sequence[str] = ()

    def odds_with(self, option: str, value: object) -> Odds | None:
        scene = self.scene
        if value == scene[option]:
            return self.odds
        try:
            return scene.action.plan(replace(scene, options={**scene.options, option: value})).odds()
        except RulesError:
            return None


def preview(
    viewer: Viewer, request: RollRequest, cast: Mapping[str, VisibleCharacter], layout: Layout | None = None
) -> Preview:
    """Give the `layout` to save reading it again. A program may ask for the odds from any distance."""
    staged = stage(viewer, request, cast, layout_for(viewer, cast) if layout is None else layout, masked=True)
    scene = staged.scene
    plan = scene.action.plan(scene)
    if isinstance(request, PageRequest) and not viewer.is_gm:
        refuse_easier_roll(scene, plan, staged.measured)
    unknown = {str(id) for id in request.targets if not fully_known(viewer, cast[str(id)])}
    lines = [line for line in plan.preview() if not unknown.intersection(line.reveals_stats_of)]
    campaign = viewer.campaign
    for ref, threat in campaign.game.threats(plan).items():
        if ref in unknown and threat.evasion:
            lines.append(Line(f"Added to {cast[ref].character}'s defence", total(threat.evasion), terms=threat.evasion))
    may_be_chosen = campaign.defenders_roll and campaign.game.has_choice_of_defence and request.audience != "blind"
    defender_chooses = may_be_chosen and bool(defenders_to_ask(viewer, plan, plan, cast))
    if defender_chooses:
        lines.append(
            Line("These odds are against the best free defence. Its player may choose another.", headline=True)
        )
    stand_in = viewer.campaign.game.stand_in_label(scene.actor) if unknown else ""
    names = {target.ref: target.name for target in scene.targets}
    audience, range_and_cover = audience_of(request, plan, cast), campaign.game.range_and_cover(scene, plan)
    return Preview(scene, lines, plan.odds(), names, stand_in, audience, defender_chooses, range_and_cover)
