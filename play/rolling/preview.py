"""The odds of a roll that is yet to be made, as far as one viewer may know them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from campaigns.visibility import Viewer
from characters.roster import VisibleCharacter
from play.models import Audience
from play.rolling.rolls import RollRequest, audience_of, defenders_to_ask, fully_known, stage
from rules.errors import RulesError
from rules.results import Line, Odds
from rules.scenes import AnyScene


@dataclass(frozen=True)
class Preview:
    scene: AnyScene
    lines: list[Line]
    odds: Odds | None
    names: dict[str, str]
    stand_in: str  # what the odds are against, where that is not the real target
    audience: Audience | None = None
    defender_chooses: bool = False  # the odds are against the best free defence, and a player may choose another

    def odds_with(self, option: str, value: object) -> Odds | None:
        scene = self.scene
        if value == scene[option]:
            return self.odds
        try:
            return scene.action.plan(replace(scene, options={**scene.options, option: value})).odds()
        except RulesError:
            return None


def preview(viewer: Viewer, request: RollRequest, cast: Mapping[str, VisibleCharacter]) -> Preview:
    scene = stage(viewer, request, cast, masked=True)
    plan = scene.action.plan(scene)
    unknown = {str(id) for id in request.targets if not fully_known(viewer, cast[str(id)])}
    lines = [line for line in plan.preview() if not unknown.intersection(line.reveals_stats_of)]
    campaign = viewer.campaign
    may_be_chosen = campaign.defenders_roll and campaign.game.has_choice_of_defence and request.audience != "blind"
    defender_chooses = may_be_chosen and bool(defenders_to_ask(viewer, plan, plan, cast))
    if defender_chooses:
        lines.append(
            Line("These odds are against the best free defence. Its player may choose another.", headline=True)
        )
    stand_in = viewer.campaign.game.stand_in_label(scene.actor) if unknown else ""
    names = {target.ref: target.name for target in scene.targets}
    return Preview(scene, lines, plan.odds(), names, stand_in, audience_of(request, plan, cast), defender_chooses)
