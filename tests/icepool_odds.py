"""The same odds by another road: icepool, and the rules as they are written. It shares no code with the engine."""

from fractions import Fraction

from icepool import Die, d6, lowest, map


def silhouette_dice(level, style="adventurous"):
    def read(faces):
        sixes = max(0, faces.count(6) - 1) * (style != "gritty")
        return max(faces) + sixes + max(0, faces.count(5) - 1) * (style == "cinematic")

    return d6.pool(level).expand().map(read, star=False) if level else lowest(d6, d6)


def total(level, bonus):
    return silhouette_dice(level).map(lambda value: max(0, value + bonus))


def beats(level, bonus, threshold):
    return total(level, bonus).probability(">", threshold)


def wounds(level, bonus, defences, multiplier, thresholds, gate=None, burn=False):
    """The chance of each wound to the first defender (−1 for a miss), and of hitting any."""

    def wound(attack, defence, die):
        margin = attack - defence
        damage = (multiplier + margin) * die if burn else margin * multiplier
        return sum(damage >= least for least in thresholds) if margin > 0 else -1

    attack, passed = total(level, bonus), Fraction(1) if gate is None else beats(level, bonus, gate)
    first = map(wound, attack, total(*defences[0]), d6.highest(2) if burn else 1)
    weakest = lowest([total(*defence) for defence in defences])
    return {n: passed * first.probability(n) for n in range(4)}, passed * (attack > weakest).probability(True)


def points(dice, scores_on, depth):
    """Exact up to `depth` points: a die that has thrown that many 10s needs no more."""
    die = Die([0])
    for _ in range(depth):
        die = Die([*(int(face >= scores_on) for face in range(1, 10)), die + 1])
    return dice @ die


def reaches(dice, scores_on, difficulty):
    return points(dice, scores_on, difficulty).probability(">=", difficulty)
