"""Psi Morphs, as the rest of the product sees it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.actions import Plan
from rules.columns import RosterLayout
from rules.common import FREE_ROLL, WAVE_THROUGH
from rules.conditions import ACTED, MAINTAIN, Condition, Effect
from rules.custom_conditions import GIVE_CONDITION
from rules.defences import Defence, DefenceOffer, Threat
from rules.dice import Dice
from rules.errors import Refused
from rules.game import Game
from rules.odds_calculator import OddsCalculator
from rules.options import Number
from rules.own_words import OwnWords
from rules.psimorphs import (
    acting,
    diceless_actions,
    fields,
    house_figures,
    legality,
    levelling,
    odds_calculator,
    quickness,
    reference,
)
from rules.psimorphs.acting import MorphAction
from rules.psimorphs.casting import science_action
from rules.psimorphs.checks import ATTRIBUTE_CHECK, Battle, battle_defences, check_pool, discipline_action
from rules.psimorphs.columns import LAYOUT, layout_with
from rules.psimorphs.house import MAX_HP, MAX_LEVEL, Rules
from rules.psimorphs.moving import MOVING
from rules.psimorphs.overruling import OVERRULING
from rules.psimorphs.presets import PRESETS
from rules.psimorphs.rankings import SOURCES, defense
from rules.psimorphs.sciences import DISCIPLINES, KNOWN
from rules.psimorphs.sheet import KINDS, Sheet, StandIn, status
from rules.psimorphs.unknown_foes import BoundedFoes
from rules.reference import Article, Setting
from rules.results import Line
from rules.sheets import Fields, Judgement, Status
from rules.turn_order import TurnOrder
from rules.values import Value

_UNHELD = {id: science_action(science, OwnWords(), held=False) for id, science in KNOWN.items()} | {
    id: discipline_action(d, held=False) for id, d in DISCIPLINES.items() if d.battle or d.stance
}


class PsiMorphs(Game[Sheet, Rules]):
    id = "psi-morphs"
    name = "Psi Morphs"
    about = "Ranked powers and pools of exploding d10s, with psi morphs and their sciences against insectobots."
    sheet_type = Sheet
    rules_type = Rules
    kinds = KINDS
    table_steps = diceless_actions.TABLE_STEPS
    overruling = OVERRULING
    unknown_foes = BoundedFoes()
    releasable = frozenset({MAINTAIN})
    descriptive = frozenset({"name", "notes", "private_notes", "science_name", "description"})
    gm_fields = frozenset({"kind", "level", "max_hp", "pool"})
    called_rolls = (ATTRIBUTE_CHECK.id,)
    driven = frozenset({"turret"})
    encounter_kinds = frozenset({ACTED, acting.OUTPACED})
    has_library = True
    has_levels = True
    odds_calculator = OddsCalculator(odds_calculator.OPTIONS, odds_calculator.stand_ins)
    layout = LAYOUT
    presets = PRESETS
    quick_fields = [Number("level", "Level", 1, MAX_LEVEL), Number("max_hp", "Hit points", 1, MAX_HP)]

    def blank(self, name: str, rules: Rules, kind: str = "") -> Sheet:
        hp = max(1, rules.hp // 2) if kind in ("soldier", "turret") else rules.hp
        return super().blank(name, rules, kind).but(max_hp=hp)

    def layout_with(self, library: Sequence[Value]) -> RosterLayout:
        return layout_with(library)

    def picks_to_make(self, sheet: Sheet, rules: Rules) -> str:
        return levelling.picks_to_make(sheet, rules)

    def judge(self, sheet: Sheet, rules: Rules) -> Judgement:
        return legality.judge(sheet, rules)

    def status(self, sheet: Sheet) -> Status:
        return status(sheet)

    def key_numbers(self, sheet: Sheet) -> str:
        defenses = (f"{name} +{defense(sheet.level, sheet.rank('defenses', id))}" for id, name in SOURCES.items())
        return f"Level {sheet.level} · {', '.join(defenses)}"

    def fields(self, sheet: Sheet) -> Fields:
        return fields.to_fields(sheet)

    def from_fields(self, sheet: Sheet, values: Fields) -> Sheet:
        return fields.from_fields(sheet, values)

    def field_name(self, path: str, value: str = "") -> str:
        return fields.field_name(path, value)

    def catalogue(self, sheet: Sheet, rules: Rules) -> Mapping[str, MorphAction]:
        own = [science_action(science, sheet.own_words(science), held=True) for science in sheet.all_sciences(rules)]
        own += [discipline_action(d, held=True) for d in sheet.all_disciplines() if d.battle or d.stance]
        held = {
            action.id: action
            for action in (
                *own,
                ATTRIBUTE_CHECK,
                FREE_ROLL,
                MOVING,
                *diceless_actions.STEPS,
                GIVE_CONDITION,
                WAVE_THROUGH,
            )
        }
        return held | {id: action for id, action in _UNHELD.items() if id not in held}

    def threats(self, plan: Plan) -> Mapping[str, Threat]:
        if not isinstance(plan, Battle):
            return {}
        return {plan.target.ref: Threat(kind="contest", resisted_with=plan.attribute)}

    def defence_offers(self, sheet: Sheet, rules: Rules, threat: Threat) -> list[DefenceOffer]:
        return battle_defences(sheet, rules, threat)

    def defence_offer(self, sheet: Sheet, rules: Rules, threat: Threat, chosen: Defence) -> DefenceOffer:
        for offer in battle_defences(sheet, rules, threat):
            if offer.defence == chosen:
                return offer
        raise Refused("A battle is fought with its own attribute, and nothing can be added to it.")

    def defended(self, plan: Plan, rules: Rules, defences: Mapping[str, Defence]) -> Plan:
        return plan

    def stand_in(self, sheet: Sheet, actor: Sheet) -> Sheet:
        return StandIn(ref=sheet.ref, name=sheet.name, level=actor.level)

    def is_power(self, action: MorphAction) -> bool:
        return action.group in ("Sciences", "Standard sciences", "Disciplines")

    def card_words(self, sheet: Sheet, action: MorphAction, *, sheet_is_open: bool) -> OwnWords:
        """A custom science's own description stands in for the player's, unless it may be the GM's secret."""
        words = action.own_words
        custom = next((science for science in sheet.custom_sciences if science.id == action.id), None)
        if custom and sheet_is_open and not words.description:
            return replace(words, description=custom.description)
        return words

    def set_harm_action(self, sheet: Sheet) -> str:
        return "set-hp"

    def elapse(self, sheet: Sheet, due: Sequence[Condition], seconds: int) -> list[Effect]:
        return diceless_actions.elapse(sheet, due, seconds)

    def first_round_effects(self, turn_order: TurnOrder, sheets: Mapping[str, Sheet]) -> list[Effect]:
        return quickness.first_round_effects(turn_order, sheets)

    def initiative(self, sheet: Sheet, rules: Rules, dice: Dice) -> Line:
        return replace(check_pool(sheet, rules, "mobility").throw(dice)[1], label=sheet.name)

    def actions_taken(self, sheet: Sheet) -> str:
        speeds = [acted.key for acted in sheet.having(ACTED)]
        return f"Actions taken: {', '.join(speeds)}" if speeds else ""

    def settings(self, rules: Rules) -> list[Setting]:
        return reference.settings(rules)

    def figures_under_rules(self, sheet: Sheet, rules: Rules) -> dict[tuple[str, str], str]:
        return house_figures.figures_under_rules(sheet, rules)

    def articles(self, rules: Rules) -> list[Article]:
        return reference.articles(rules, self.action_articles(rules))
