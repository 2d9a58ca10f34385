"""The parts that a live page is made of, each drawn for one viewer, with a digest that tells when it changes."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from django.template.loader import render_to_string
from django.utils.crypto import salted_hmac

from campaigns.visibility import Viewer
from characters.storage import without_secrets
from play.live.state import TableState
from play.live.table_view import CastRow, TableView
from play.rolling.rolls import as_known
from rules.conditions import MAINTAIN
from rules.sheets import Sheet

PageKind = Literal["table", "roster", "watch"]


@dataclass(frozen=True)
class Part:
    html: str = ""  # elements that each replace the one with their id
    facts: str = ""  # what else the viewer knows of its subject, on which the odds in their roll form depend
    offers_help: bool = False  # its subject has an agreement with another, whose roll form may now list it

    @cached_property
    def digest(self) -> int:
        return int.from_bytes(salted_hmac("part", self.html + self.facts, algorithm="sha256").digest()[:8])


def _describe(sheet: Sheet) -> str:
    return sheet.model_dump_json(exclude_defaults=True, exclude={"driver"})


class PartRenderer:
    """Draws each character once for each kind of viewer."""

    def __init__(self, state: TableState) -> None:
        self.state = state
        self._characters: dict[tuple[Any, ...], Part] = {}
        self._pages: dict[tuple[Any, ...], dict[str, Part]] = {}

    def changed_parts(self, viewer: Viewer, page: PageKind) -> dict[str, Part]:
        """Those that may have changed, by name. A character's name here is its ref."""
        key = (page, viewer.member, viewer.query)
        if key not in self._pages:
            self._pages[key] = self._draw_page(TableView(viewer, self.state), page)
        return self._pages[key]

    def _draw_page(self, view: TableView, page: PageKind) -> dict[str, Part]:
        changes, campaign, parts = self.state.changes, self.state.campaign, {}

        def draw(template: str) -> Part:
            return Part(render_to_string(template, {"viewer": view.viewer, "table": view, "places_only": True}))

        if page == "roster":  # it asks for its own listing again, with its own filters
            return {ref: Part(facts=str(self._character(view, row).digest)) for ref, row in view.roster_rows.items()}
        if changes.people:
            parts["people"] = draw("play/present.html")
        if changes.everything:
            settings = str([campaign.house_rules, campaign.physical_dice]) if page == "table" else ""
            parts["settings"] = Part(draw("parts/campaign_name.html").html, settings)
        if changes.lineup or (changes.who_can_act and not view.viewer.is_gm):
            parts["turn"] = draw("play/turn_bar.html")
        if changes.everything or ((changes.lineup or changes.who_can_act) and self.state.layout):
            parts["plan"] = draw("play/plan/live.html")
        if page == "watch":
            return parts
        if changes.everything:
            parts["scene"] = draw("play/staging/scene_parts.html")
            parts["places"] = Part(facts=str(self.state.layout))
        if changes.roster:
            parts["strip"] = draw("play/strip.html")
        if changes.lineup:
            parts["cast"] = draw("play/cast.html")
        if changes.lineup:
            parts["fighters"] = Part(facts=" ".join(sorted(view.lineup.order)) if view.lineup else "")
        if changes.lineup and view.viewer.is_gm:
            parts["npc-turn"] = draw("play/npc_turn.html")
        if changes.prompts or (changes.characters and self.state.pending):  # a wound changes a prompt's odds
            parts["prompts"] = draw("play/prompts.html")
        if view.viewer.can_act:
            if changes.everything:
                parts["readers"] = draw("play/chat/readers.html")
            if changes.prompts:  # whatever starts, ends or ages a power says so
                parts["links"] = draw("play/chat/links.html")
            if changes.roster or (changes.prompts and view.viewer.is_gm):
                parts["speakers"] = draw("play/chat/speakers.html")
        if changes.questions and view.viewer.is_gm:
            parts["questions"] = draw("play/questions/parts.html")
        if view.viewer.is_gm and (campaign.is_demo or changes.everything):
            parts["demo-hint"] = draw("play/demo_hint.html")
        if changes.roster or view.viewer.seat.pk in changes.rollers:
            parts["recent"] = draw("play/recent.html")
        return parts | {ref: self._character(view, row) for ref, row in view.rows.items()}

    def _character(self, view: TableView, row: CastRow) -> Part:
        viewer, visible = view.viewer, row.visible
        crewed = self.state.crews.is_crewed_by(viewer, visible.character)
        key = (
            visible.character.pk,
            visible.sight,
            row.own,
            row.crew,
            crewed,
            visible.compulsions,
            viewer.is_gm,
            viewer.query,
        )
        if key not in self._characters:
            html = render_to_string("play/cast_parts.html", {"viewer": viewer, "row": row})
            facts = self._facts(view, row) + (self._weapon_facts(row) if crewed else "")
            self._characters[key] = Part(html, facts, self._offers_help(row))
        return self._characters[key]

    def _facts(self, view: TableView, row: CastRow) -> str:
        campaign, visible = self.state.campaign, row.visible
        sheet = as_known(view.viewer, visible, campaign.game.blank("Anyone", campaign.rules))
        # Time left changes no odds, and can pass on a hidden character's turn.
        conditions = [(each.kind, each.key, each.amount, each.aim) for each in sheet.conditions]
        driver = sheet.driver
        known = [bool(visible.character.seat_id), conditions, _describe(sheet.with_conditions(()))]
        if driver:
            known.append(_describe(without_secrets(driver)))
        return str([*known, row.spot])

    def _weapon_facts(self, row: CastRow) -> str:
        """A vehicle's crew know its weapons and their shots, even if its sheet is closed to them."""
        game, rules = self.state.campaign.game, self.state.campaign.rules
        anyone, actions = game.blank("Anyone", rules), game.actions_aboard(row.visible.unredacted_sheet, rules)
        return str([(action.id, action.about, action.summary(anyone, rules)) for action in actions])

    def _offers_help(self, row: CastRow) -> bool:
        if row.visible.sheet is None:
            return False
        agreements = row.visible.sheet.having(*self.state.campaign.game.releasable - {MAINTAIN})
        return any(agreement.aim for agreement in agreements)
