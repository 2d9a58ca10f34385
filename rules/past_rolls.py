"""Overruling a roll: which of its effects are taken back, and which land in their place."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.actions import ANY, WAIVE, Plan
from rules.conditions import MAINTAIN, Condition, Effect
from rules.courses import CARRIED
from rules.dice import Dice
from rules.errors import Refused, RulesError
from rules.games import AnyGame, read_sheet
from rules.results import Line, Outcome, Result, best
from rules.scenes import AnyScene, SceneFile, plan_of, read_scene
from rules.sheets import Sheet

_CANNOT_BE_PLANNED = Line("Today's rules do not allow this roll, so only harm given by hand lands.", headline=True)


def standing_outcomes(
    targets: Sequence[str], rolled: Result, overruled_outcomes: Sequence[tuple[str, Outcome]]
) -> dict[str, Outcome]:
    """How a roll stands for each target after these overrules. One that names no target goes for them all."""
    verdicts = {verdict.target: verdict.outcome for verdict in rolled.verdicts}
    outcomes = {ref: verdicts.get(ref, rolled.outcome or "success") for ref in targets}
    for ref, outcome in overruled_outcomes:
        outcomes |= dict.fromkeys([ref] if ref in targets else targets, outcome)
    return outcomes


@dataclass(frozen=True)
class StandingEffect:
    """An effect of the roll, or of what followed it, that has not been reversed."""

    effect: Effect
    of_the_roll: bool
    by_hand: bool  # the GM gave it without changing an outcome


@dataclass(frozen=True)
class PastRoll:
    game: AnyGame
    scene: Mapping[str, Any] | None  # as the log keeps it
    actor: str
    targets: Sequence[str]
    rolled: Result  # the second throw, if a fumble was rolled again
    overruled_outcomes: Sequence[tuple[str, Outcome]]  # each earlier overrule's character and outcome, in order
    standing: Sequence[StandingEffect]
    sheets_now: Mapping[str, Sheet]  # of those in it who still exist
    actor_in_play: bool
    moved_since: Collection[str] = ()  # those who have gone elsewhere since the roll

    def subjects(self, ref: str) -> Sequence[str]:
        """Whose outcome an overrule for this character changes. The roller stands for every target."""
        return [ref] if ref in self.targets else self.targets or [self.actor]

    def outcomes(self) -> dict[str, Outcome]:
        """How the roll stands for each target, or with no targets, for the roller."""
        return standing_outcomes(self.subjects(""), self.rolled, self.overruled_outcomes)

    def is_shared(self, effect: Effect) -> bool:
        """Whether it hangs on the roll as a whole, as a maintained power does, and not on how one target fared."""
        return effect.target not in self.targets or _starts_power(effect)


@dataclass(frozen=True)
class Overrule:
    reversed_positions: set[int]  # in `PastRoll.standing`
    result: Result
    anchor: int | None  # the id of the maintained power that still stands, for new conditions that it upholds


def _powers_started(effect: Effect) -> list[Condition]:
    return [condition for condition in effect.start if condition.kind == MAINTAIN]


def _starts_power(effect: Effect) -> bool:
    return bool(_powers_started(effect))


def _with_live_ids(then: Sheet, roll: PastRoll) -> Sheet:
    """The sheet as it was, with the ids of what an overrule can still age or treat: its own timers, and its wounds."""
    now = roll.sheets_now.get(then.ref)
    live = [
        held
        for held in (now.conditions if now else ())
        if (held.seconds and held.source == then.ref) or held.kind in roll.game.treatable
    ]
    identified = []
    for condition in then.conditions:
        same = next((held for held in live if held.but(id=0, seconds=condition.seconds) == condition), None)
        if same:
            live.remove(same)
        identified.append(condition.but(id=same.id) if same else condition)
    return then.with_conditions(tuple(identified))


def _restaged(roll: PastRoll, file: SceneFile) -> AnyScene:
    """The scene as it was, free of the limits on targets and actions, which the roll has already got past.

    A stored scene's conditions have no ids. So the actor gets the powers that they maintain now, for a success to
    replace.
    """
    actor, rules = read_sheet(file.actor), roll.game.rules_type.read(file.rules)
    vehicle = read_sheet(file.vehicle) if file.vehicle else None
    action = replace(roll.game.action(file.action, actor, rules, vehicle), targets=ANY)
    maintained = roll.sheets_now[roll.actor].having(MAINTAIN) if roll.actor in roll.sheets_now else []
    actor = actor.with_conditions((*(c for c in actor.conditions if c.kind != MAINTAIN), *maintained))
    targets, partners = ([read_sheet(data) for data in sheets] for sheets in (file.targets, file.partners))
    actor, *targets = (_with_live_ids(sheet, roll) for sheet in (actor, *targets))
    scene = action.stage(actor, targets, file.options, rules, partners, vehicle)
    allowances = {WAIVE.id: True}
    if action.targetless_with and not targets:
        allowances[action.targetless_with] = True
    course = file.course and file.course.with_sheets(roll.sheets_now)
    return replace(scene, options={**scene.options, **allowances}, course=course)


def replanned(roll: PastRoll) -> tuple[Plan | None, dict[str, Sheet]]:
    """The roll's plan, if today's rules can make one, and its targets as they were."""
    if not roll.scene:
        return None, {}
    try:
        file = read_scene(roll.scene)
        scene = _restaged(roll, file)
        return plan_of(scene, file.defences), {target.ref: target for target in scene.targets}
    except RulesError:
        return None, {}


def _consequences_standing(roll: PastRoll) -> dict[int, StandingEffect]:
    """By position, the effects that an overrule may take back."""
    own = [position for position, each in enumerate(roll.standing) if each.of_the_roll]
    side_effects = roll.game.overruling.side_effects([roll.standing[position].effect for position in own], roll.rolled)
    untouchable = {own[index] for index in side_effects}
    return {
        position: each
        for position, each in enumerate(roll.standing)
        if each.effect.role in ("result", "harm") and position not in untouchable
    }


def _change_outcome(
    roll: PastRoll, plan: Plan | None, ref: str, outcome: Outcome, standing: Mapping[int, StandingEffect], dice: Dice
) -> tuple[set[int], Result]:
    """What has this outcome already is left alone, unless nothing of it stands."""
    before = roll.outcomes()
    after = before | dict.fromkeys(roll.subjects(ref), outcome)
    shared = {position for position, each in standing.items() if roll.is_shared(each.effect) and not each.by_hand}
    shared_changes = best(before.values()) != best(after.values()) or (not shared and best(after.values()) == outcome)
    taken_back, changed = shared if shared_changes else set(), []
    for subject in roll.subjects(ref):
        own = {n for n, each in standing.items() if each.effect.target == subject and not roll.is_shared(each.effect)}
        if before[subject] != outcome or not own:
            taken_back |= own
            changed.append(subject)
    if plan is None:
        return taken_back, Result(outcome, (_CANNOT_BE_PLANNED,) if outcome == "success" else ())
    result = plan.consequences(outcome, changed, roll.rolled, dice)
    effects = tuple(e for e in result.effects if (shared_changes if roll.is_shared(e) else e.target in changed))
    return taken_back, replace(result, lines=result.lines if outcome == "success" else (), effects=effects)


def _without_stale_moves(roll: PastRoll, effects: Sequence[Effect]) -> list[Effect]:
    """A roll takes nobody back from where they have gone since."""
    moving, kept = {*roll.game.evident, CARRIED}, []
    for effect in effects:
        if effect.target not in roll.moved_since or not any(held.kind in moving for held in effect.start):
            kept.append(effect)
        elif effect.text:
            kept.append(Effect(effect.target, "has moved since, and stays put"))
    return kept


def landable(roll: PastRoll, effects: Sequence[Effect], *, anchored: bool) -> tuple[Effect, ...]:
    """The effects less what has nothing to land on: a character that is gone, or a power that nobody can maintain."""
    effects = _without_stale_moves(roll, effects)
    if not roll.actor_in_play:
        effects = [effect for effect in effects if not _starts_power(effect)]
    upholds = roll.actor_in_play and (anchored or any(map(_starts_power, effects)))
    kept = []
    for effect in effects:
        start = tuple(condition for condition in effect.start if upholds or not condition.upheld)
        end = tuple(id for id in effect.end if id)
        age = tuple(id for id in effect.age if id)
        emptied = (effect.start or effect.end or effect.age) and not (start or end or age)
        treats_nothing = effect.end and not end and any(held.kind in roll.game.treatable for held in start)
        if effect.target in roll.sheets_now and not (emptied or treats_nothing):
            kept.append(replace(effect, start=start, end=end, age=age))
    return tuple(kept)


def _margin_of_hit(roll: PastRoll, ref: str, outcome: Outcome | None) -> int:
    """0 if this character is not hit. A success that the dice did not give is the narrowest one."""
    if (outcome or roll.outcomes().get(ref)) != "success":
        return 0
    return max([1, *(verdict.margin or 0 for verdict in roll.rolled.verdicts if verdict.target == ref)])


def overrule(roll: PastRoll, ref: str, outcome: Outcome | None, values: Mapping[str, Any], dice: Dice) -> Overrule:
    """A new outcome brings what the power does with that outcome. Harm given by hand then replaces the harm in that."""
    overruling, standing = roll.game.overruling, _consequences_standing(roll)
    plan, sheets_then = replanned(roll)
    taken_back, result = set[int](), Result()
    if outcome:
        taken_back, result = _change_outcome(roll, plan, ref, outcome, standing, dice)

    def is_replaced(effect: Effect) -> bool:
        return effect.target == ref and overruling.replaces(values, effect)

    taken_back |= {position for position, each in standing.items() if is_replaced(each.effect)}
    now = roll.sheets_now[ref]
    then = sheets_then.get(ref, now)
    by_hand = overruling.harm_by_hand(plan, then, now, values)
    aftermath = overruling.aftermath(plan, then, _margin_of_hit(roll, ref, outcome), values)
    by_hand = replace(by_hand, effects=(*by_hand.effects, *aftermath))
    kept = [effect for effect in result.effects if not is_replaced(effect)]
    if by_hand.lines or len(kept) < len(result.effects):
        result = replace(result, lines=by_hand.lines, verdicts=())
    if not (outcome or taken_back or by_hand.effects or by_hand.lines):
        raise Refused("That would change nothing. Choose an outcome or a result.")

    # Whoever went down from harm that is taken back gets back the powers that they let go.
    spared = {roll.standing[n].effect.target for n in taken_back if roll.standing[n].effect.role == "harm"}
    taken_back |= {
        n for n, each in enumerate(roll.standing) if each.effect.role == "fall" and each.effect.target in spared
    }
    powers = (p for n, each in standing.items() if n not in taken_back for p in _powers_started(each.effect))
    anchor = next((power.id for power in powers if not power.upheld), None)
    effects = landable(roll, [*kept, *by_hand.effects], anchored=anchor is not None)
    return Overrule(taken_back, replace(result, effects=effects), anchor)
