"""An action is a catalogue entry; a scene is one use of it; a plan is what the dice will decide."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from rules.conditions import DAY, HOUR, WAIVER, Effect, ending
from rules.courses import Course
from rules.dice import Dice
from rules.errors import Breach, Refused
from rules.options import Flag, Option, parse_options
from rules.own_words import OwnWords
from rules.results import Line, Odds, Outcome, Result
from rules.sheets import HouseRules, Sheet
from rules.values import counted

S = TypeVar("S", bound=Sheet)
R = TypeVar("R", bound=HouseRules)

MAX_TARGETS = 12
NONE, ONE, MAYBE_ONE, ANY, SOME = (0, 0), (1, 1), (0, 1), (0, MAX_TARGETS), (1, MAX_TARGETS)
WAIVE = Flag("waive", "Wave through a breach of the limits", gm=True, rare=True)


@dataclass(frozen=True)
class Scene(Generic[S, R]):
    action: "Action[S, R]"
    actor: S
    targets: tuple[S, ...]
    options: Mapping[str, Any]
    rules: R
    partners: tuple[S, ...] = ()  # those who join in
    vehicle: S | None = None  # whose equipment the actor uses
    course: Course | None = None

    def __getitem__(self, option: str) -> Any:
        return self.options[option]

    def enforce_limits(self, breaches: Iterable[str]) -> list[Effect]:
        """Refuses the first breach, unless the GM has waved it through. A standing waiver is then used up."""
        breach = next(iter(breaches), None)
        if breach is None or self.options.get(WAIVE.id):
            return []
        if waivers := self.actor.having(WAIVER):
            return ending(self.actor.ref, "is waved through by the GM", waivers[:1], "cost")
        raise Breach(f"{breach} The GM can wave this through.")


class Plan(Protocol):
    """Rolls and odds are both read from the one plan, so they cannot drift apart."""

    def preview(self) -> tuple[Line, ...]: ...
    def odds(self) -> Odds | None: ...
    def resolve(self, dice: Dice) -> Result: ...

    def consequences(self, outcome: Outcome, targets: Collection[str], rolled: Result, dice: Dice) -> Result:
        """What would have followed from `rolled`, had it come out so against these targets. Costs are left out."""

    @property
    def covert(self) -> tuple[str, ...]:
        """The targets that may never know of the attempt."""

    @property
    def defenders(self) -> Mapping[str, tuple[int, int]]:
        """The targets that knowingly roll against it, each with its number of dice and their sides."""


class Unopposed:
    """The part of a plan against which no target rolls."""

    @property
    def covert(self) -> tuple[str, ...]:
        return ()

    @property
    def defenders(self) -> Mapping[str, tuple[int, int]]:
        return {}

    def consequences(self, outcome: Outcome, targets: Collection[str], rolled: Result, dice: Dice) -> Result:
        return Result(outcome)


@dataclass(frozen=True)
class Step(Unopposed):
    """A plan with no dice."""

    effects: Sequence[Effect] = ()
    lines: Sequence[Line] = ()

    def preview(self) -> tuple[Line, ...]:
        return tuple(self.lines)

    def odds(self) -> None:
        return None

    def resolve(self, dice: Dice) -> Result:
        return Result(lines=tuple(self.lines), effects=tuple(self.effects))

    def consequences(self, outcome: Outcome, targets: Collection[str], rolled: Result, dice: Dice) -> Result:
        effects = [effect for effect in self.effects if effect.role != "cost"] if outcome == "success" else []
        return Result(outcome, effects=tuple(effects))


@dataclass(frozen=True)
class Reload:
    """How an attack that has used up shots gets them back."""

    effects: Sequence[Effect]
    is_needed: bool  # nothing is left
    takes_an_action: bool


def no_choices(sheet: Sheet) -> Sequence[Mapping[str, Any]]:
    """The tactics of an attack that has nothing to tune."""
    return [{}]


@dataclass(frozen=True)
class Action(Generic[S, R]):
    id: str
    name: str
    group: str
    about: str
    plan: Callable[[Scene[S, R]], Plan]
    options: Callable[[S, R], Sequence[Option]] = field(default=lambda sheet, rules: ())
    targets: tuple[int, int] = NONE  # the fewest and the most
    offered: Callable[[S], bool] = field(default=lambda sheet: True)
    gm: bool = False
    rolls: bool = True
    # For an attack: the choices of options that a character might sensibly make in a fight.
    tactics: Callable[[S], Sequence[Mapping[str, Any]]] = field(default=lambda sheet: ())
    # Its figures for one character in a few words, such as "×15 · 6 of 9 shots". They are as secret as the sheet.
    summary: Callable[[S, R], str] = field(default=lambda sheet, rules: "")
    reload: Callable[[S, R], Reload | None] = field(default=lambda sheet, rules: None)
    # Where raw options can name one of the actor's own actions: that action, if they do, and the options for it.
    narrowed: "Callable[[S, Mapping[str, Any]], tuple[Action[S, R] | None, Mapping[str, Any]]] | None" = None
    article: str = ""  # its entry in the reference, if it has none of its own
    joint: bool = False  # partners and a vehicle can help
    mounted: bool = False  # it uses a weapon of the vehicle that the actor drives or rides in
    needs_places: bool = False  # it is offered only while a scene with places is staged
    target_kinds: tuple[str, ...] = ()  # of those that are suggested as its target, if not just anyone
    shelters: bool = False  # it covers the actor or the targets, so allies are listed first
    targetless_with: str = ""  # a flag among its options with which it needs no target
    usually_targetless: bool = False  # a target makes it another kind of roll, so none is ever suggested
    ruling: str = ""  # where we read the text one way among several
    default: str = ""  # what no source gives, so that we chose
    own_words: OwnWords = field(default_factory=OwnWords)

    @property
    def title(self) -> str:
        return self.own_words.title(self.name)

    def options_for(self, actor: S, rules: R, *, gm: bool = False) -> list[Option]:
        """Those that someone acting for this character is to be asked."""
        return [option for option in self.options(actor, rules) if option.offered and (gm or not option.gm)]

    def meant_by(self, actor: S, options: Mapping[str, Any]) -> "Action[S, R]":
        """Itself, unless the raw options name one of the actor's own actions."""
        own_action = self.narrowed(actor, options)[0] if self.narrowed else None
        return own_action or self

    def stage(
        self,
        actor: S,
        targets: Sequence[S],
        options: Mapping[str, Any],
        rules: R,
        partners: Sequence[S] = (),
        vehicle: S | None = None,
    ) -> Scene[S, R]:
        """Checks raw choices and makes a scene of them."""
        if not self.offered(actor):
            raise Refused(f"{actor.name} does not have {self.name}.", "action")
        if self.narrowed:
            own_action, options = self.narrowed(actor, options)
            if own_action:
                return own_action.stage(actor, targets, options, rules, partners, vehicle)
        options_offered = self.options(actor, rules)
        values = parse_options(options_offered, options)
        fewest, most = self.targets
        if len(targets) < fewest and not values.get(self.targetless_with):
            raise Refused("Choose a target.", "targets")
        for option in options_offered:
            if option.needs_target and not targets and values[option.id] != option.default:
                raise Refused(f"Choose a target, or leave out “{option.label}”.", "targets")
            if option.fits and values[option.id] != option.default and not option.fits(values):
                raise Refused(f"“{option.label}” has no bearing on this roll. Leave it out.", option.id)
        if len(targets) > most:
            limit = f"at most {counted(most, 'target')}" if most else "no target"
            raise Refused(f"{self.name} takes {limit}.", "targets")
        if not self.joint and (partners or (vehicle and not self.mounted)):
            raise Refused(f"Nobody and nothing can help with {self.name}.")
        return Scene(self, actor, tuple(targets), values, rules, tuple(partners), vehicle)


@dataclass(frozen=True)
class TableStep(Generic[S]):
    """Something that the GM does to everyone at once."""

    id: str
    name: str
    about: str
    effects: Callable[[S, Mapping[str, Any]], list[Effect]]
    options: Sequence[Option] = ()
    players_only: bool = False
    seconds: Callable[[Mapping[str, Any]], int] = field(default=lambda options: 0)  # the game time that it takes
    # With this, the GM picks whom `effects` are for, and these are for everyone else.
    effects_on_others: Callable[[S], list[Effect]] | None = None

    @property
    def picks_who(self) -> bool:
        return self.effects_on_others is not None

    def effects_on(self, sheet: S, options: Mapping[str, Any], *, chosen: bool) -> list[Effect]:
        if chosen or self.effects_on_others is None:
            return self.effects(sheet, options)
        return self.effects_on_others(sheet)

    def ends_waiting(self, options: Mapping[str, Any]) -> bool:
        """Whether it takes so long that an encounter, and harm and rolls that wait, cannot last until after it."""
        return self.seconds(options) >= HOUR

    def ends_the_day(self, options: Mapping[str, Any]) -> bool:
        return self.seconds(options) >= DAY
