"""Silhouette CORE, as the rest of the product sees it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rules import actions
from rules.columns import RosterLayout
from rules.conditions import ACTED, AIMING, ENCOUNTER, MAINTAIN, Condition, Effect, ending
from rules.defences import Defence, DefenceOffer, Threat
from rules.dice import Dice
from rules.game import Game
from rules.lasting import ExcessPowers
from rules.options import Choice, Number, Option
from rules.places import POSITION
from rules.presets import Preset
from rules.reference import Article, Setting
from rules.results import Line, Result
from rules.sheets import Fields, Judgement, Status
from rules.silhouette import (
    active_powers,
    body,
    defending,
    house_figures,
    measuring,
    odds_calculator,
    paces,
    passing_time,
    psionics,
    written_sheets,
)
from rules.silhouette.actions.aiming import AIMED_THIS_ROUND
from rules.silhouette.actions.listing import all_actions
from rules.silhouette.actions.mounted_weapons import mounted_actions, with_vehicles_weapon
from rules.silhouette.actions.table_steps import TABLE_STEPS
from rules.silhouette.building import advancement, costs, fields, finishing, legality
from rules.silhouette.building.columns import LAYOUT, layout_with
from rules.silhouette.building.gear_columns import describe_carried, is_carried, with_carried
from rules.silhouette.building.presets import PRESETS, equipped
from rules.silhouette.gear.armory import WEAPONS
from rules.silhouette.gear.equipment import Weapon
from rules.silhouette.gear.protection import total_armor
from rules.silhouette.healing import wound_as_shown
from rules.silhouette.house import Rules
from rules.silhouette.layers import LAYERS, LEARNING_ACTIONS
from rules.silhouette.paces import PACE
from rules.silhouette.powers import POWERS
from rules.silhouette.powers.telepathic import GUARDED, WILLING
from rules.silhouette.psionics import STANCE
from rules.silhouette.reference.articles import articles
from rules.silhouette.reference.settings import settings
from rules.silhouette.resolving.acting import SilhouetteAction, SilhouetteScene
from rules.silhouette.resolving.defence import READIED
from rules.silhouette.resolving.harm import SCREEN
from rules.silhouette.resolving.luck import LUCK_KINDS
from rules.silhouette.resolving.overruling import OVERRULING
from rules.silhouette.resolving.plan import Plan
from rules.silhouette.resolving.power_use import AGREED, agreements, specialization_of
from rules.silhouette.resolving.rolls import extra_actions, listed_roll
from rules.silhouette.sheet import KINDS, WOUND, Sheet
from rules.silhouette.skills import ATTRIBUTES, MAX_LEVEL, SKILLS, SPECIALIZATIONS
from rules.silhouette.stand_ins import stand_in
from rules.silhouette.trait_modifiers import CIRCUMSTANCE
from rules.silhouette.unknown_foes import WeighedFoes
from rules.situations import Situation
from rules.values import Value, counted, signed


class Silhouette(Game[Sheet, Rules]):
    id = "silhouette"
    name = "Silhouette CORE"
    about = "Point-buy characters and best-of-d6 rolls, with John Prins's Sensitivity, Telepathy and Psychokinesis."
    sheet_type = Sheet
    rules_type = Rules
    kinds = KINDS
    learning_actions = LEARNING_ACTIONS
    layers = LAYERS
    table_steps = TABLE_STEPS
    overruling = OVERRULING
    unknown_foes = WeighedFoes()
    has_choice_of_defence = True
    encounter_kinds = frozenset({ACTED, AIMED_THIS_ROUND})
    once_an_evening = LUCK_KINDS
    has_cover_and_light = True
    releasable = frozenset({AIMING, CIRCUMSTANCE, MAINTAIN, WILLING, GUARDED, AGREED, READIED})
    descriptive = frozenset({"name", "notes", "private_notes"})
    gm_fields = frozenset({"budget", "style"})
    gm_values = {"budget": "none"}
    tallies = frozenset({advancement.XP, advancement.DICE_SPENT})
    treatable = frozenset({WOUND})
    called_rolls = ("skill-roll", "attribute-roll")
    driven = frozenset({"object", "vehicle"})
    carriers = driven
    evident = frozenset({POSITION, PACE})
    shields = frozenset({SCREEN})
    tactics_assume = (
        "Unless both have a place, powers and ranged weapons are used from 10 m, and anyone can be struck by hand. "
        "Stuns last a minute."
    )
    pace_and_aim_kinds = frozenset({PACE, AIMING})
    forecast_assumes = (
        "Whoever finds their weapon empty reloads it. Fires burn on, a screen that is up stays "
        "up until its holder falls, and a driver fires their vehicle's weapons."
    )
    forecast_on_a_plan = (
        "Distance, cover and light are the plan's, and no wall is in the way. Whoever cannot harm that foe from where "
        "they are turns on the nearest. If that one is out of reach too, they close in at the pace needed, up to a "
        "run, and attack as soon as they can, with that pace's modifiers. Nobody else moves, and nobody aims."
    )
    odds_calculator = odds_calculator.CALCULATOR
    layout = LAYOUT
    presets = PRESETS
    quick_fields = [
        *(Number(f"level/{id}", SKILLS[id].name, 0, MAX_LEVEL) for id in ("defense", "small-arms", "melee")),
        *(Number(id, ATTRIBUTES[id], -5, 5) for id in ("AGI", "BLD", "WIL")),
        Choice("weapon", "Weapon", {"": "As it comes"} | {id: weapon.name for id, weapon in WEAPONS.items()}),
        Number("armor", "Armor", 0, 9999, help="In place of any that it wears."),
        Number("size", "Size", 0, 999, help="Of an object or a vehicle."),
    ]

    def blank(self, name: str, rules: Rules, kind: str = "") -> Sheet:
        return super().blank(name, rules, kind).but(style=rules.style)

    def layout_with(self, library: Sequence[Value]) -> RosterLayout:
        return layout_with(library)

    def from_columns(self, sheet: Sheet, values: Fields) -> Sheet:
        carried = {path: value for path, value in values.items() if is_carried(path)}
        return with_carried(self.edit(sheet, {path: values[path] for path in values if path not in carried}), carried)

    def as_npc(self, sheet: Sheet) -> Sheet:
        return sheet.but(budget="none")

    def quick_edit(self, sheet: Sheet, answers: Mapping[str, Any]) -> Sheet:
        """A weapon or an armor rating takes the place of what a preset carries."""
        if answers.get("weapon"):
            sheet = sheet.but(weapons=(Weapon(id=answers["weapon"]),))
        if answers.get("armor") is not None:
            sheet = sheet.but(armor_items=())
        return super().quick_edit(sheet, {id: value for id, value in answers.items() if id != "weapon"})

    def make(self, name: str, rules: Rules, *presets: Preset, npc: bool = False) -> Sheet:
        return equipped(super().make(name, rules, *presets, npc=npc), presets)

    def rules_for(self, sheet: Sheet) -> Rules:
        return Rules(style=sheet.style)

    def under_rules(self, sheet: Sheet, rules: Rules) -> Sheet:
        return sheet.but(style=rules.style)

    def points_left(self, sheet: Sheet, rules: Rules) -> int:
        return costs.points(sheet, rules).sp_left if sheet.kind == "person" and sheet.budget != "none" else 0

    def spend_the_rest(self, sheet: Sheet, rules: Rules) -> Sheet:
        return finishing.spend_the_rest(sheet, rules)

    def debt(self, sheet: Sheet) -> str:
        left = advancement.xp_left(sheet)
        return f"{-left} XP" if left < 0 else ""

    def judge(self, sheet: Sheet, rules: Rules) -> Judgement:
        return legality.judge(sheet, rules)

    def status(self, sheet: Sheet) -> Status:
        return body.status(sheet)

    def key_numbers(self, sheet: Sheet) -> str:
        if sheet.kind != "person":
            return f"Size {sheet.size} · armor {body.armor_left(sheet)}"
        wounds = "/".join(map(str, body.wound_thresholds(sheet, total_armor(sheet))))
        defence = f"Defense {sheet.level('defense')}, AGI {signed(sheet.rating('AGI'))}"
        return f"{defence} · WIL {signed(sheet.rating('WIL'))} · wounds at {wounds} · shock {body.system_shock(sheet)}"

    def fields(self, sheet: Sheet) -> Fields:
        return fields.to_fields(sheet)

    def from_fields(self, sheet: Sheet, values: Fields) -> Sheet:
        return advancement.settle(sheet, fields.from_fields(sheet, values))

    def field_name(self, path: str, value: str = "") -> str:
        return describe_carried(path, value) if is_carried(path) else fields.field_name(path)

    def for_scene(self, sheet: Sheet) -> Sheet:
        return written_sheets.for_scene(sheet)

    def for_file(self, sheet: Sheet) -> Sheet:
        return written_sheets.for_file(sheet)

    def catalogue(self, sheet: Sheet, rules: Rules) -> Mapping[str, SilhouetteAction]:
        return all_actions(sheet, rules)

    def actions_aboard(self, vehicle: Sheet, rules: Rules) -> list[SilhouetteAction]:
        return mounted_actions(vehicle, rules) if vehicle.kind in self.carriers else []

    def action(self, id: str, sheet: Sheet, rules: Rules, vehicle: Sheet | None = None) -> SilhouetteAction:
        action = super().action(id, sheet, rules, vehicle)
        return with_vehicles_weapon(action, vehicle) if vehicle and id == "weapon-attack" else action

    def measured_options(self, action: SilhouetteAction, situation: Situation[Sheet], rules: Rules) -> dict[str, Any]:
        return measuring.measured_options(action, situation, rules)

    def choices_to_repeat(self, choices: Sequence[str], asked: Collection[str]) -> list[str]:
        labels = tuple(f"{label}:" for id, label in measuring.LABELS.items() if id not in asked)
        return [choice for choice in choices if not choice.startswith(labels)]

    def range_and_cover(self, scene: SilhouetteScene, plan: actions.Plan) -> list[str]:
        return measuring.range_and_cover(scene, plan) if isinstance(plan, Plan) else []

    def call_options(self, id: str, rules: Rules) -> list[Option]:
        """Notice is the skill that a GM asks for most."""
        options = super().call_options(id, rules)
        return [replace(option, default="notice") if option.id == "skill" else option for option in options]

    def threats(self, plan: actions.Plan) -> Mapping[str, Threat]:
        return plan.threats if isinstance(plan, Plan) else {}

    def defence_offers(self, sheet: Sheet, rules: Rules, threat: Threat) -> list[DefenceOffer]:
        return list(defending.offers(sheet, rules, threat))

    def defence_offer(self, sheet: Sheet, rules: Rules, threat: Threat, chosen: Defence) -> DefenceOffer:
        return defending.offer_for(sheet, rules, threat, chosen)

    def defended(self, plan: actions.Plan, rules: Rules, defences: Mapping[str, Defence]) -> actions.Plan:
        return defending.defended(plan, rules, defences) if isinstance(plan, Plan) else plan

    def stand_in(self, sheet: Sheet, actor: Sheet) -> Sheet:
        return stand_in(sheet, actor)

    def is_power(self, action: SilhouetteAction) -> bool:
        return action.id in POWERS

    def willing_partners(self, actor: Sheet, action: SilhouetteAction, others: Iterable[Sheet]) -> list[Sheet]:
        return [other for other in others if action.joint and agreements(other, actor, specialization_of(action.id))]

    def helpful_vehicles(self, action: SilhouetteAction, others: Iterable[Sheet]) -> list[Sheet]:
        if not action.joint:
            return []
        return [
            other for other in others if SPECIALIZATIONS[specialization_of(action.id)].skill in psionics.boosters(other)
        ]

    def set_harm_action(self, sheet: Sheet) -> str:
        return "set-wounds" if sheet.kind == "person" else "set-damage"

    def condition_as_shown(self, sheet: Sheet, condition: Condition) -> Condition:
        return wound_as_shown(sheet, condition) if condition.kind == WOUND else condition

    def elapse(self, sheet: Sheet, due: Sequence[Condition], seconds: int) -> list[Effect]:
        return passing_time.elapse(sheet, due, seconds)

    def ongoing_harm(self, sheet: Sheet, due: Sequence[Condition], seconds: int, rules: Rules, dice: Dice) -> Result:
        return passing_time.ongoing_harm(sheet, due, seconds, rules, dice)

    def is_off_the_ground(self, conditions: Iterable[Condition]) -> bool:
        return any((held.kind, held.key) == (MAINTAIN, psionics.FLIGHT) for held in conditions)

    def excess_powers(self, sheet: Sheet) -> list[ExcessPowers]:
        return active_powers.excess_powers(sheet)

    def engage(self, sheet: Sheet) -> list[Effect]:
        return super().engage(sheet) + ending(sheet.ref, "", sheet.having(STANCE, PACE))

    def disengage(self, sheet: Sheet) -> list[Effect]:
        """A combat stance goes with the fight. A stiller one stays, as ending it could lower the limit on powers."""
        fighting = [held for held in sheet.having(STANCE) if held.key == "combat" and sheet.having(ENCOUNTER)]
        return super().disengage(sheet) + ending(sheet.ref, "", [*fighting, *sheet.having(AIMING, PACE)])

    def stride(self, sheet: Sheet, rules: Rules, metres: float) -> tuple[float, Condition] | None:
        """A sprint would allow no attack, and only the GM knows how fast a vehicle goes."""
        if sheet.kind in self.driven:
            return None
        speeds = {pace: speed for pace, speed in paces.speeds(sheet, rules).items() if pace != paces.SPRINTING}
        pace = paces.pace_needed(speeds, metres)
        return speeds[pace], Condition(kind=PACE, key=pace)

    def initiative(self, sheet: Sheet, rules: Rules, dice: Dice) -> Line:
        roll = listed_roll(sheet.driver or sheet, rules, "combat-sense")
        return replace(roll.throw(dice).line, label=sheet.name, reveals_stats_of=(sheet.ref, *roll.reveals_stats_of))

    def actions_taken(self, sheet: Sheet) -> str:
        taken, penalty = len(sheet.having(ACTED)), extra_actions(sheet, acting=True)
        return f"{counted(taken, 'action')} taken, the next at {signed(-penalty)}" if penalty else ""

    def settings(self, rules: Rules) -> list[Setting]:
        return settings(rules)

    def figures_under_rules(self, sheet: Sheet, rules: Rules) -> dict[tuple[str, str], str]:
        return house_figures.figures_under_rules(sheet, rules)

    def articles(self, rules: Rules) -> list[Article]:
        return articles(rules, self.action_articles(rules))
