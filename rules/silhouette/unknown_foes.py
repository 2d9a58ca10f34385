"""Between a plan and the candidates for its unknown targets' defences: what a roll shows, and the ends of the odds."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor

from rules import actions
from rules.results import Result, Term, total
from rules.silhouette import body
from rules.silhouette.candidates import Candidate, Circumstances, Resistance, Trial, candidates, plausible
from rules.silhouette.house import MAX_FOE_MODIFIER, FoeSpan, Rules
from rules.silhouette.reference.unknown_foes import span_in_words
from rules.silhouette.resolving.acting import SilhouetteScene
from rules.silhouette.resolving.contests import Contest
from rules.silhouette.resolving.odds import chance_to_hit
from rules.silhouette.resolving.opposition import TESTED_ATTRIBUTES
from rules.silhouette.resolving.plan import Plan
from rules.silhouette.resolving.rolls import Roll, Threshold
from rules.silhouette.sheet import Sheet
from rules.unknown_foes import Extremes, UnknownFoes, between

_SIZE = Resistance("Size", "size")
_HELPLESS = Candidate(bonus=-2 * MAX_FOE_MODIFIER)


def _resistance(contest: Contest) -> Resistance:
    against, threat, target = contest.against, contest.threat, contest.target
    if not isinstance(against, Roll):
        is_size = against is not None and target.kind != "person" and target.ref in against.reveals_stats_of
        return _SIZE._replace(immunity=contest.immunity) if is_size else Resistance("", "fixed", contest.immunity)
    if threat and threat.kind == "mind":
        return Resistance("Mental defence", "skill", contest.immunity)
    if threat and threat.by_health:
        return Resistance("Defense or Health", "skill-or-health", contest.immunity)
    name = against.label.removeprefix(f"{target.name}: ")
    is_attribute = threat is not None and threat.resisted_with in TESTED_ATTRIBUTES
    return Resistance(name, "attribute" if is_attribute else "skill", contest.immunity)


def _circumstances(contest: Contest, style: str) -> Circumstances:
    """The stand-in's attributes are 0, so every term of its roll is one that an onlooker could see."""
    resistance, against, threat = _resistance(contest), contest.against, contest.threat
    if not isinstance(against, Roll):
        size = contest.target.size if resistance.kind == "size" else 0
        threshold = against and Threshold(against.value - size, match_passes=against.match_passes)
        return Circumstances(resistance, style, 0, threshold=threshold, also_against=contest.also_against)
    if threat and threat.by_health:
        either_way = body.wound_penalty(contest.target).value + total(threat.modifiers)
        return Circumstances(resistance, style, either_way + total(threat.evasion) - threat.surprise, either_way)
    return Circumstances(resistance, style, total(against.terms), also_against=contest.also_against)


@lru_cache(maxsize=1024)
def _hardest_and_easiest(
    roll: Roll, circumstances: Circumstances, among: tuple[Candidate, ...]
) -> tuple[Candidate, Candidate]:
    """With the same dice a greater bonus is always harder, so only the greatest and the least are tried."""

    def chance(candidate: Candidate) -> Fraction:
        return chance_to_hit(roll, circumstances.defence(candidate), circumstances.also_against, candidate.is_immune)

    in_order = sorted(among, key=lambda candidate: candidate.bonus)
    greatest = {each._replace(bonus=0): each for each in in_order}
    least = {each._replace(bonus=0): each for each in reversed(in_order)}
    return min(greatest.values(), key=chance), max(least.values(), key=chance)


def _as_candidate(contest: Contest, circumstances: Circumstances, candidate: Candidate, rating: int) -> Contest:
    """`rating` is the foe's attribute in any test that a hit calls for."""
    save = contest.save and replace(contest.save, roll=contest.save.roll.plus(Term("attribute", rating)))
    against, also_against = circumstances.defence(candidate), circumstances.also_against
    return replace(contest, against=against, also_against=also_against, immune=candidate.is_immune, save=save)


def _must_beat_size_too(contest: Contest) -> bool:
    return contest.also_against is not None and contest.target.ref in contest.also_against.reveals_stats_of


def _with_size_changed(circumstances: Circumstances, change: int) -> Circumstances:
    size = circumstances.also_against
    return circumstances._replace(also_against=size and replace(size, value=max(0, size.value + change)))


def _contest_extremes(contest: Contest, roll: Roll, trials: Sequence[Trial], rules: Rules) -> tuple[Contest, Contest]:
    circumstances, span = _circumstances(contest, rules.style), rules.foes
    among = plausible(circumstances.resistance, trials, span)
    best_rating, worst_rating = span.bonus, -span.penalty
    if isinstance(contest.against, Roll) and body.status(contest.target).down:
        # Nobody can count the wounds of the fallen, so they may be anything from none to overwhelming.
        wounds = body.wound_penalty(contest.target).value
        circumstances = circumstances._replace(
            modifier=circumstances.modifier - wounds, health_modifier=circumstances.health_modifier - wounds
        )
        among, best_rating, worst_rating = (*among, _HELPLESS), best_rating - wounds, _HELPLESS.bonus
    hard = easy = circumstances
    if _must_beat_size_too(contest):
        changes = [size.bonus - contest.target.size for size in plausible(_SIZE, trials, span)]
        hard, easy = _with_size_changed(hard, max(changes)), _with_size_changed(easy, min(changes))
    hardest, easiest = _hardest_and_easiest(roll, hard, among)[0], _hardest_and_easiest(roll, easy, among)[1]
    return _as_candidate(contest, hard, hardest, best_rating), _as_candidate(contest, easy, easiest, worst_rating)


def _may_be_shaken_off(contest: Contest) -> bool:
    return contest.save is not None and contest.save.cancels_hit


def _chance_rests_on_sheet(contest: Contest) -> bool:
    return _may_be_shaken_off(contest) or _resistance(contest) != Resistance("", "fixed")


def _tests_one_defence(contest: Contest) -> bool:
    """Whether nothing else that is unseen can decide it, such as a second test or the wounds of the fallen."""
    if contest.hinges_on_sheets or _may_be_shaken_off(contest) or _must_beat_size_too(contest):
        return False
    return _chance_rests_on_sheet(contest) and not body.status(contest.target).down


def _first_aid_extremes(plan: Plan, threshold: Threshold, rules: Rules) -> Extremes:
    """A patient who is out cold may have a Deep Wound, and the stand-in has none."""
    values = threshold.value, max(0, threshold.value + rules.care.deep_threshold - rules.care.threshold)
    hardest, easiest = (replace(plan, threshold=replace(threshold, value=end(values))) for end in (max, min))
    return Extremes(hardest, easiest)


def _averages(resistance: Resistance, among: Sequence[Candidate], style: str) -> tuple[int, int]:
    at_ease = Circumstances(resistance, style, 0, threshold=Threshold(0) if resistance.kind == "size" else None)
    averages = [defence.average() for each in among if (defence := at_ease.defence(each))]
    return floor(min(averages)), ceil(max(averages))


def _strength_in_words(resistance: Resistance, among: Sequence[Candidate], span: FoeSpan, style: str) -> str:
    """Empty until an end has moved in from the span's."""
    every = [each for each in candidates(resistance, span) if not each.is_immune]
    (low, high), (least, most) = _averages(resistance, among, style), _averages(resistance, every, style)
    if (low, high) == (least, most):
        return ""
    ends = between(None if low <= max(0, least) else low, None if high == most and low > 0 else max(0, high))
    name = f"{resistance.name} against {resistance.immunity}" if resistance.immunity else resistance.name
    return f"{name}: {ends}" if resistance.kind == "size" else f"{name}: probably averages {ends}"


class WeighedFoes(UnknownFoes[Sheet, Rules, Trial]):
    caveat = "Dice can mislead, and a foe can change. Any average is of its total, before wounds and cover."

    def span(self, actor: Sheet, rules: Rules) -> str:
        return span_in_words(rules.foes)

    def trials(self, plan: actions.Plan, seen: Result) -> Mapping[str, Trial]:
        """A miss against several targets is no evidence, and their hits without the misses would flatter the roller."""
        if not isinstance(plan, Plan) or len(plan.contests) != 1 or not seen.verdicts:
            return {}
        (contest,), roll = plan.contests, plan.second_roll or plan.roll
        thrown = [line.value for line in seen.lines if line.dice and line.label == roll.label]
        if not thrown or thrown[0] is None or not _tests_one_defence(contest):
            return {}
        outcome = seen.verdicts[0].outcome
        trial = Trial(
            _circumstances(contest, roll.style), int(thrown[0]), "failure" if outcome == "immune" else outcome
        )
        return {contest.target.ref: trial}

    def extremes(
        self, scene: SilhouetteScene, plan: actions.Plan, trials: Mapping[str, Sequence[Trial]]
    ) -> Extremes | None:
        if not isinstance(plan, Plan):
            return None
        if plan.threshold and trials.keys() & set(plan.threshold.reveals_stats_of):
            return _first_aid_extremes(plan, plan.threshold, scene.rules)
        unknown = [contest for contest in plan.contests if contest.target.ref in trials]
        if any(contest.hinges_on_sheets for contest in unknown):
            hopeless = [replace(contest, immune=True) for contest in plan.contests]
            certain = [replace(contest, against=None, immune=False) for contest in plan.contests]
            return Extremes(replace(plan, contests=hopeless), replace(plan, contests=certain))
        if not any(map(_chance_rests_on_sheet, unknown)):
            return Extremes(plan, plan) if any(each.harm or each.shock or each.save for each in unknown) else None
        roll = plan.second_roll or plan.roll
        pairs = [
            _contest_extremes(each, roll, trials[each.target.ref], scene.rules)
            if each.target.ref in trials
            else (each, each)
            for each in plan.contests
        ]
        hardest, easiest = zip(*pairs, strict=True)
        return Extremes(replace(plan, contests=hardest), replace(plan, contests=easiest))

    def worked_out(self, trials: Sequence[Trial], rules: Rules) -> list[str]:
        sentences = []
        for resistance in sorted({trial.circumstances.resistance for trial in trials}):
            among = plausible(resistance, trials, rules.foes)
            resisting = [each for each in among if not each.is_immune]
            if resisting and resistance.kind != "fixed":
                sentences.append(_strength_in_words(resistance, resisting, rules.foes, rules.style))
            if not resisting:
                sentences.append(f"Probably immune to {resistance.immunity}")
            elif resistance.immunity:
                is_ruled_out = len(resisting) == len(among)
                sentences.append(f"{'Not' if is_ruled_out else 'May be'} immune to {resistance.immunity}")
        return list(filter(None, dict.fromkeys(sentences)))
