"""The odds of a roll that is yet to be made, as far as one viewer may know them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from campaigns.visibility import Viewer
from characters.roster import VisibleCharacter
from play.models import Audience
from play.rolling.evidence import Evidence
from play.rolling.requests import PageRequest
from play.rolling.rolls import RollRequest, audience_of, defenders_to_ask, fully_known, layout_for, stage
from rules.actions import Plan
from rules.errors import RulesError
from rules.places import Layout
from rules.results import Line, Odds, total
from rules.scenes import AnyScene
from rules.situations import refuse_easier_roll
from rules.unknown_foes import Extremes


@dataclass(frozen=True)
class UnknownTargets:
    """Those of a roll's targets whose sheets are closed to the viewer."""

    refs: Sequence[str]
    evidence: Evidence

    def extremes(self, scene: AnyScene, plan: Plan) -> Extremes | None:
        if not scene.action.rolls:
            return None
        return self.evidence.foes.extremes(scene, plan, self.evidence.against(self.refs))


@dataclass(frozen=True)
class Preview:
    scene: AnyScene
    lines: list[Line]
    odds: Odds | None
    names: dict[str, str]
    unknown: UnknownTargets | None = None
    audience: Audience | None = None
    defender_chooses: bool = False  # the odds are against the best free defence, and a player may choose another
    range_and_cover: Sequence[str] = ()

    @property
    def span(self) -> str:
        """The foes that the range of the odds started from, if they are a range."""
        if not (self.unknown and self.odds and self.odds.range):
            return ""
        return self.unknown.evidence.foes.span(self.scene.actor, self.scene.rules)

    @cached_property
    def worked_out(self) -> dict[str, list[str]]:
        """What the viewer has worked out about each unknown target, by ref."""
        return self.unknown.evidence.worked_out(self.unknown.refs) if self.unknown and self.span else {}

    def odds_with(self, option: str, value: object) -> Odds | None:
        scene = self.scene
        if value == scene[option]:
            return self.odds
        scene = replace(scene, options={**scene.options, option: value})
        try:
            plan = scene.action.plan(scene)
        except RulesError:
            return None
        if self.unknown and (extremes := self.unknown.extremes(scene, plan)):
            return extremes.odds(self.unknown.refs)
        return plan.odds()


def preview(
    viewer: Viewer,
    request: RollRequest,
    cast: Mapping[str, VisibleCharacter],
    layout: Layout | None = None,
    evidence: Evidence | None = None,
) -> Preview:
    """Give the `layout` and `evidence` to save reading them again. A program may ask for the odds from any distance."""
    staged = stage(viewer, request, cast, layout_for(viewer, cast) if layout is None else layout, masked=True)
    scene = staged.scene
    plan = scene.action.plan(scene)
    if isinstance(request, PageRequest) and not viewer.is_gm:
        refuse_easier_roll(scene, plan, staged.measured)
    closed = [target.ref for target in scene.targets if not fully_known(viewer, cast[target.ref])]
    unknown = UnknownTargets(closed, evidence or Evidence(viewer)) if closed else None
    extremes = unknown.extremes(scene, plan) if unknown else None
    lines = [line for line in plan.preview() if set(closed).isdisjoint(line.reveals_stats_of)]
    lines += extremes.lines if extremes else ()
    campaign = viewer.campaign
    for ref, threat in campaign.game.threats(plan).items():
        if ref in closed and threat.evasion:
            lines.append(Line(f"Added to {cast[ref].character}'s defence", total(threat.evasion), terms=threat.evasion))
    may_be_chosen = campaign.defenders_roll and campaign.game.has_choice_of_defence and request.audience != "blind"
    defender_chooses = may_be_chosen and bool(defenders_to_ask(viewer, plan, plan, cast))
    if defender_chooses:
        lines.append(
            Line("These odds are against the best free defence. Its player may choose another.", headline=True)
        )
    odds = extremes.odds(closed) if extremes else plan.odds()
    names = {target.ref: target.name for target in scene.targets}
    audience, range_and_cover = audience_of(request, plan, cast), campaign.game.range_and_cover(scene, plan)
    return Preview(scene, lines, odds, names, unknown, audience, defender_chooses, range_and_cover)
