"""All that the rest of the product knows about a game."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Generic

from rules.actions import Action, Plan, R, S, Scene, TableStep
from rules.columns import RosterLayout
from rules.conditions import ACTED, ENCOUNTER, MAINTAIN, Condition, Effect, ageing, ending
from rules.crews import is_at_vehicle
from rules.defences import Defence, DefenceOffer, Threat
from rules.dice import Dice
from rules.errors import RulesError
from rules.lasting import ExcessPowers
from rules.layers import Layer
from rules.odds_calculator import OddsCalculator
from rules.options import Option
from rules.overruling import Overruling
from rules.own_words import OwnWords
from rules.places import POSITION, Layout
from rules.presets import Preset, Presets
from rules.reference import Article, Paragraph, Setting
from rules.results import Line, Result
from rules.sheets import Fields, Judgement, Status
from rules.situations import Situation
from rules.turn_order import TurnOrder
from rules.unknown_foes import UnknownFoes
from rules.values import Value, unknown


class Game(ABC, Generic[S, R]):
    id: str
    name: str
    about: str
    sheet_type: type[S]
    rules_type: type[R]
    kinds: Mapping[str, str]  # what a sheet can be; the first is what players play
    table_steps: Sequence[TableStep[S]]
    overruling: Overruling[S]
    unknown_foes: UnknownFoes[S, R, Any]
    releasable: frozenset[str]  # kinds of condition that a player may end
    descriptive: frozenset[str]  # fields that change no number, and so stay open in play
    gm_fields: frozenset[str]  # fields that are the GM's in a campaign
    gm_values: Fields = {}  # values that only a GM may give a field, even outside a campaign
    tallies: frozenset[str] = frozenset()  # kinds of condition that only ever add up, so that only their sum matters
    once_an_evening: frozenset[str] = frozenset()  # kinds of condition that end when a new evening starts
    treatable: frozenset[str] = (
        frozenset()
    )  # kinds of condition whose treatment puts another of the kind in their place
    called_rolls: Sequence[str]  # the actions that the GM can call for
    learning_actions: frozenset[str] = frozenset()  # those whose result is something that the GM has to tell
    layers: Sequence[Layer] = ()  # in which a GM can prepare secrets for those actions to reach
    driven: frozenset[str]  # kinds that can have a driver or an operator
    carriers: frozenset[str] = frozenset()  # kinds that take passengers, and act on their driver's turn
    shields: frozenset[str] = frozenset()  # kinds of condition by which a maintained power protects
    encounter_kinds = frozenset({ACTED})  # kinds of condition that only those in an encounter can have
    evident = frozenset({POSITION})  # kinds of condition that no secret roll can keep from onlookers
    pace_and_aim_kinds: frozenset[str] = frozenset()  # kinds of condition that a forecast starts without
    tactics_assume = ""  # what the ranking of attacks takes for granted
    forecast_assumes = ""  # what a forecast does that is peculiar to the game
    forecast_on_a_plan = ""  # what it does besides, in a scene that has places
    has_library = False  # of custom sciences and disciplines
    has_levels = False
    has_cover_and_light = False  # at a scene's places
    has_choice_of_defence = False
    odds_calculator: OddsCalculator
    layout: RosterLayout
    presets: Presets
    quick_fields: Sequence[Option]  # the few numbers that make a usable NPC

    def blank(self, name: str, rules: R, kind: str = "") -> S:
        return self.sheet_type.read({"name": name, "kind": kind or next(iter(self.kinds))}, located=False)

    def layout_with(self, library: Sequence[Value]) -> RosterLayout:
        """The roster's columns at a table, where a cell can also name what is in the table's library."""
        return self.layout

    def from_columns(self, sheet: S, values: Fields) -> S:
        """The sheet with what the columns of a roster have read."""
        return self.edit(sheet, values)

    def as_npc(self, sheet: S) -> S:
        """The sheet with no budget in its way."""
        return sheet

    def rules_for(self, sheet: S) -> R:
        """The rules of a character that is in no campaign."""
        return self.rules_type()

    def under_rules(self, sheet: S, rules: R) -> S:
        """The sheet, with as much of a table's rules as it can carry away from that table."""
        return sheet

    def points_left(self, sheet: S, rules: R) -> int:
        """Creation points that are still to be spent."""
        return 0

    def spend_the_rest(self, sheet: S, rules: R) -> S:
        return sheet

    def picks_to_make(self, sheet: S, rules: R) -> str:
        """In words, what its new levels have left the character's player to choose."""
        return ""

    def debt(self, sheet: S) -> str:
        """In words, what the character has spent beyond what it was awarded."""
        return ""

    @abstractmethod
    def judge(self, sheet: S, rules: R) -> Judgement: ...

    @abstractmethod
    def status(self, sheet: S) -> Status: ...

    @abstractmethod
    def key_numbers(self, sheet: S) -> str:
        """What a GM wants to see of a character at a glance."""

    @abstractmethod
    def fields(self, sheet: S) -> Fields: ...

    @abstractmethod
    def from_fields(self, sheet: S, values: Fields) -> S: ...

    @abstractmethod
    def field_name(self, path: str, value: str = "") -> str:
        """What to call a field. Some are named by what they hold."""

    def edit(self, sheet: S, changes: Mapping[str, str]) -> S:
        fields = self.fields(sheet) | {path: value.strip() for path, value in changes.items()}
        return self.from_fields(sheet, {path: value for path, value in fields.items() if value})

    def quick_edit(self, sheet: S, answers: Mapping[str, Any]) -> S:
        """`answers` are to `quick_fields`, whose ids are fields' paths."""
        return self.edit(sheet, {path: str(value) for path, value in answers.items() if value is not None})

    def make(self, name: str, rules: R, *presets: Preset, npc: bool = False) -> S:
        """A ready character, less whatever this table's rules do not allow."""
        sheet = self.blank(name, rules, presets[0].kind)
        sheet = self.as_npc(sheet) if npc else sheet
        for change in (change for preset in presets for change in preset.changes):
            with suppress(RulesError):  # it builds on a wish that was not granted
                wished = self.edit(sheet, change)
                if not self.judge(wished, rules).problems:
                    sheet = wished
        return sheet

    def wishes_denied(self, sheet: S, *presets: Preset) -> list[str]:
        """The names of what `make` left out."""
        fields = self.fields(sheet)
        wishes = {path: value for preset in presets for change in preset.changes for path, value in change.items()}
        return [self.field_name(path) for path, value in wishes.items() if fields.get(path) != value]

    def for_scene(self, sheet: S) -> S:
        """The sheet less those conditions that bear on no roll."""
        return sheet

    def for_file(self, sheet: S) -> S:
        """The sheet with its state in the file format's own keys, where it has them."""
        return sheet

    @abstractmethod
    def catalogue(self, sheet: S, rules: R) -> Mapping[str, Action[S, R]]:
        """Every action of the game, with this character's own among them."""

    def actions(self, sheet: S, rules: R) -> list[Action[S, R]]:
        catalogue = self.catalogue(sheet, rules).values()
        return [action for action in catalogue if action.offered(sheet) and not action.needs_places]

    def is_off_the_ground(self, conditions: Iterable[Condition]) -> bool:
        return False

    def actions_aboard(self, vehicle: S, rules: R) -> list[Action[S, R]]:
        """What its driver and its passengers can do with it."""
        return []

    def action(self, id: str, sheet: S, rules: R, vehicle: S | None = None) -> Action[S, R]:
        catalogue = self.catalogue(sheet, rules)
        if vehicle:
            catalogue = {**catalogue, **{action.id: action for action in self.actions_aboard(vehicle, rules)}}
        if id not in catalogue:
            raise RulesError(unknown("action", id, catalogue) + ".", "action")
        return catalogue[id]

    def measured_options(self, action: Action[S, R], situation: Situation[S], rules: R) -> dict[str, Any]:
        """Those of the action's options that follow from where everyone is and how they are moving."""
        return {}

    def choices_to_repeat(self, choices: Sequence[str], asked: Collection[str]) -> list[str]:
        """A roll's choices in words, less those that were measured for it and so are not among the options `asked`."""
        return list(choices)

    def range_and_cover(self, scene: Scene[S, R], plan: Plan) -> list[str]:
        """In a few words each, what its target's position does to a roll that can be made."""
        return []

    def call_options(self, id: str, rules: R) -> list[Option]:
        """What the GM chooses when calling for one of `called_rolls`."""
        anyone = self.blank("Anyone", rules)
        return [
            option
            for option in self.action(id, anyone, rules).options(anyone, rules)
            if option.offered and not (option.gm or option.needs_target)
        ]

    @abstractmethod
    def threats(self, plan: Plan) -> Mapping[str, Threat]:
        """What each of the plan's defenders is up against."""

    @abstractmethod
    def defence_offers(self, sheet: S, rules: R, threat: Threat) -> list[DefenceOffer]:
        """Every defence that the character could choose now. Those that cost nothing come first."""

    @abstractmethod
    def defence_offer(self, sheet: S, rules: R, threat: Threat, chosen: Defence) -> DefenceOffer:
        """Refuses a choice that the character cannot make now."""

    @abstractmethod
    def defended(self, plan: Plan, rules: R, defences: Mapping[str, Defence]) -> Plan:
        """The plan with the defences that were chosen, by their characters' refs."""

    @abstractmethod
    def stand_in(self, sheet: S, actor: S) -> S:
        """An average foe that looks like this one, to plan a roll on where the viewer may not know its stats."""

    @abstractmethod
    def is_power(self, action: Action[S, R]) -> bool:
        """Whether it is something that a character has, and not a roll or step that anyone can take."""

    def card_words(self, sheet: S, action: Action[S, R], *, sheet_is_open: bool) -> OwnWords:
        """What a card of this action leads with. Everyone who sees the roll reads it."""
        return action.own_words

    def out_of_encounter(self, sheet: S) -> S:
        """The sheet as it would be out of any encounter, holding nothing up, but still behind its shields."""
        kinds = (ENCOUNTER, MAINTAIN, *self.encounter_kinds)
        kept = (c for c in sheet.conditions if c.kind not in kinds and (c.kind in self.shields or not c.upheld))
        return sheet.with_conditions(tuple(kept))

    def stride(self, sheet: S, rules: R, metres: float) -> tuple[float, Condition] | None:
        """How far in a round it gets toward a foe so far off, and at what pace. None if it cannot close in."""
        return None

    def willing_partners(self, actor: S, action: Action[S, R], others: Iterable[S]) -> list[S]:
        return []

    def helpful_vehicles(self, action: Action[S, R], others: Iterable[S]) -> list[S]:
        return []

    @abstractmethod
    def set_harm_action(self, sheet: S) -> str:
        """The action by which the GM sets this character's harm by hand."""

    def condition_as_shown(self, sheet: S, condition: Condition) -> Condition:
        """With the label and the time left that a page gives it."""
        return condition

    def elapse(self, sheet: S, due: Sequence[Condition], seconds: int) -> list[Effect]:
        """What time does to those of a character's conditions that are due."""
        return ageing(sheet.ref, due, seconds)

    def ongoing_harm(self, sheet: S, due: Sequence[Condition], seconds: int, rules: R, dice: Dice) -> Result:
        """The harm that those conditions do in that time. It comes before they age."""
        return Result()

    def as_manned(self, sheet: S, layout: Layout) -> S:
        """A vehicle whose driver has walked off has none for now."""
        is_left = sheet.kind in self.carriers and sheet.driver and not is_at_vehicle(layout, sheet.driver, sheet)
        return sheet.but(driver=None) if is_left else sheet

    def turn_shared_with(self, sheet: S) -> str:
        """The ref of the driver on whose turn it acts, if it has one."""
        return sheet.driver.ref if sheet.driver and sheet.kind in self.carriers else ""

    def collapse(self, sheet: S) -> list[Effect]:
        """A character who goes down lets go of every power."""
        return ending(sheet.ref, "", sheet.having(MAINTAIN), "fall") if self.status(sheet).down else []

    def excess_powers(self, sheet: S) -> list[ExcessPowers]:
        """The choices that the character's player must make, now that it can hold fewer powers than it does."""
        return []

    def engage(self, sheet: S) -> list[Effect]:
        """What entering an encounter does."""
        return [Effect(sheet.ref, "", start=(Condition(kind=ENCOUNTER),))]

    def disengage(self, sheet: S) -> list[Effect]:
        """What leaving an encounter does, whether it goes on or ends."""
        return ending(sheet.ref, "", sheet.having(ENCOUNTER, *self.encounter_kinds))

    def first_round_effects(self, turn_order: TurnOrder, sheets: Mapping[str, S]) -> list[Effect]:
        """What follows from who takes part. It is asked as an encounter starts, and whenever anyone joins or leaves."""
        return []

    @abstractmethod
    def initiative(self, sheet: S, rules: R, dice: Dice) -> Line: ...

    @abstractmethod
    def actions_taken(self, sheet: S) -> str: ...

    @abstractmethod
    def settings(self, rules: R) -> list[Setting]: ...

    @abstractmethod
    def figures_under_rules(self, sheet: S, rules: R) -> dict[tuple[str, str], str]:
        """The figures of a sheet that house rules can change: what each belongs to and its name, and its value."""

    @abstractmethod
    def articles(self, rules: R) -> list[Article]: ...

    def action_articles(self, rules: R) -> list[Article]:
        articles = []
        for action in self.catalogue(self.blank("Anyone", rules), rules).values():
            if action.article:
                continue
            parts: list[Paragraph] = [
                ("rule", action.about),
                ("ruling", action.ruling),
                ("default", action.default),
            ]
            articles.append(Article(action.id, action.name, action.group, [part for part in parts if part[1]]))
        return articles
