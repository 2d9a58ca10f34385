"""The base game's perks and flaws."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from rules.silhouette.trait_types import TraitType
from rules.values import slug

THICK_SKINNED, THIN_SKINNED, YOUNG, OLD = "thick-skinned", "thin-skinned", "young", "old"
ACCELERATED_HEALING, SLOW_HEALING = "accelerated-healing", "slow-healing"
LUCKY, QUIRK, WEALTHY = "lucky", "quirk", "wealthy"
QUIRKS_THAT_GIVE_POINTS = 2
WEALTH_PRICE = 3  # of each rating that renews
_OPEN_ENDED = 30  # the most that is offered where the rules set no limit

# One price, a range to pick from, or prices with what each means.
_Price = int | Iterable[int] | Mapping[int, str]


def _perk(name: str, price: _Price, about: str, price_in_words: str = "") -> TraitType:
    """A star after the name marks one that may be taken more than once."""
    prices: dict[int, str] = {}
    if isinstance(price, int):
        points = price
    else:
        prices = dict(price) if isinstance(price, Mapping) else dict.fromkeys(price, "")
        points = next(iter(prices))
    return TraitType(
        slug(name),
        name.rstrip("*"),
        points,
        about,
        innate=False,
        prices=prices,
        has_usual_price=isinstance(price, int | Mapping),
        repeatable=name.endswith("*"),
        price_in_words=price_in_words,
    )


def _flaw(name: str, gives: _Price, about: str, price_in_words: str = "") -> TraitType:
    perk = _perk(name, gives, about, price_in_words)
    return replace(perk, points=-perk.points, prices={-points: means for points, means in perk.prices.items()})


def _between(low: int, high: int) -> range:
    return range(low, high + 1)


def _wealth_prices() -> dict[int, str]:
    renewing = {WEALTH_PRICE * rating: f"rating {rating}" for rating in _between(1, _OPEN_ENDED // WEALTH_PRICE)}
    spent_once = {points: f"rating {points}, not renewing" for points in _between(1, _OPEN_ENDED)}
    return renewing | {points: means for points, means in spent_once.items() if points not in renewing}


BASE_PERKS = (
    _perk("Accelerated Healing", 4, "Your wounds mend in three quarters of the usual time."),
    _perk("Acute Hearing", 1, "Sharp ears: +1 on Notice by hearing."),
    _perk("Acute Sight", 1, "Sharp eyes: +1 on Notice by sight."),
    _perk("Acute Smell", 2, "A keen nose: +1 on Notice by smell."),
    _perk("Acute Taste", 2, "A fine palate: +1 on Notice by taste."),
    _perk("Ally*", _between(3, 7), "A friend who will take real risks for you."),
    _perk("Ambidextrous", 1, "Either hand serves you equally well."),
    _perk("Animal Companion*", _between(1, 8), "A loyal pet, mount or working beast goes with you."),
    _perk("Animal Kinship", {1: "", 5: "in fantasy"}, "Beasts trust you: +1 on Animal Handling and Riding."),
    _perk("Authority", 3, "An office or a badge lets you give orders to the public."),
    _perk("Common Sense", 4, "The GM warns you before you do something plainly foolish."),
    _perk("Contact*", _between(1, 5), "Someone well placed who passes you information."),
    _perk("Double Jointed", 3, "You bend further than most: +1 to escape bonds, holds and tight places."),
    _perk("Fake Identity*", 3, "Another name, with the papers to back it up."),
    _perk("Famous", _between(1, 7), "Strangers know your name and think well of it."),
    _perk("Favor*", _between(1, 5), "Someone owes you, and you can call it in."),
    _perk("Immunity*", 1, "One poison, drug or disease cannot hurt you."),
    _perk("Influence*", _between(2, 6), "You carry weight in one sphere: +1 for each 2 points on INF rolls there."),
    _perk("Intuition", 4, "Your hunches are good, and you can ask the GM for one."),
    _perk("Light Sleeper", 5, "You need little sleep, and wake at the least noise."),
    _perk("Longevity", 3, "You age slowly, and can expect a long life."),
    _perk("Lucky", 10, "Once an evening, roll a fumble again or turn a penalty into a bonus."),
    _perk("Machine-Touch", 5, "You have a knack with engines and devices."),
    _perk("Perfect Pitch", 5, "You can name any note: +1 on rolls about music and sound."),
    _perk("Photographic Memory", (2, 4, 6), "+1 for each 2 points on KNO rolls to recall things.", "2, 4 or 6"),
    _perk("Property*", _between(1, 9), "You own something of worth, such as a house, a business or a vehicle."),
    _perk("Quick Learner", 2, "You pick things up with little teaching."),
    _perk("Radiation Resistance", 2, "+1 on Health tests against radiation."),
    _perk("Rank", _between(0, 12), "You hold a place in a chain of command.", "0 to 12 (military: 2, 4, 8 or 12)"),
    _perk("Sense of Direction", {2: "", 5: "in three dimensions"}, "You keep your bearings, and seldom get lost."),
    _perk("Sense of Time", 2, "You know the hour without a clock."),
    _perk("Strong Immune System", 3, "+1 on Health tests against disease and drugs."),
    _perk("Subordinate*", _between(1, _OPEN_ENDED), "A servant or an aide obeys you.", "1 for each 5 of their points"),
    _perk("Thick-Skinned", 5, "You are tough to hurt: Stamina +5, which raises your wound thresholds."),
    _perk("Wealthy", _wealth_prices(), "You have money to spare.", "3 a rating, or 1 if it does not renew"),
)  # fmt: skip

BASE_FLAWS = (
    _flaw("Addiction*", _between(1, _OPEN_ENDED), "You cannot do without a drug or a habit.", "1 or more"),
    _flaw("Amnesiac", 4, "Part of your past is missing from your memory."),
    _flaw("Animal Antipathy", 2, "Beasts dislike you: −1 on Animal Handling and Riding."),
    _flaw("Bad Luck", 5, "Things go wrong for you when the GM sees fit."),
    _flaw("Beliefs", _between(1, 3), "You hold to a faith or a view that makes life harder."),
    _flaw("Blind", _between(2, 8), "You have little or no sight: −2 on Notice."),
    _flaw("Bloodlust", 4, "Once a fight starts, you find it hard to stop."),
    _flaw("Code of Honor", _between(1, 4), "You live by rules that you keep even when they cost you."),
    _flaw("Criminal Background", _between(1, 2), "You have a record, and it follows you."),
    _flaw("Curse", _between(2, 6), "Some doom or ill will hangs over you."),
    _flaw("Deaf", _between(2, 8), "You have little or no hearing: −2 on Notice."),
    _flaw("Debt*", _between(1, 5), "You owe money or a favor, and it will be collected."),
    _flaw("Dedicated", _between(1, 3), "A cause or a person comes before your own good."),
    _flaw("Dependent*", _between(1, 4), "Someone, such as a child, relies on your care."),
    _flaw("Destitute", 2, "You have no money, and own next to nothing."),
    _flaw("Flashbacks", 2, "A bad memory can seize you without warning."),
    _flaw("Goal", 3, "One ambition drives you, whatever the risk."),
    _flaw("Heavy Sleeper", 2, "You are hard to wake, and slow once woken."),
    _flaw("Infamous", _between(1, 4), "Strangers know your name and think ill of it."),
    _flaw("Insomniac", 1, "Sleep comes hard, and you are often tired."),
    _flaw("Lame", {2: "", 6: "permanent"}, "A bad leg: −1 on rolls to move, and no pace above a walk."),
    _flaw("Liar", {1: "", 5: "compulsive"}, "You tell untruths that you have no need to."),
    _flaw("Mechanical Ineptitude", 5, "Machines go wrong in your hands."),
    replace(_flaw("Motion Sickness", 1, "Its Rating comes off all your rolls while you are in motion."), per="rating"),
    _flaw("Nemesis*", _between(1, _OPEN_ENDED), "An enemy is out to ruin you.", "1 for each 10 of their points"),
    _flaw("Obligation*", _between(1, 3), "A duty has a claim on your time."),
    _flaw("Old", 2, "Age has slowed you: AGI and FIT are at most 0."),
    _flaw("One-Armed", {2: "", 5: "permanent"}, "You have the use of one arm: −1 on rolls to handle things."),
    _flaw("Paranoid", 3, "You see plots everywhere, and trust nobody."),
    _flaw("Phobia*", _between(1, 4), "A deep fear of one thing: −1 on all rolls in its presence."),
    _flaw("Poor Hearing", 1, "Dull ears: −1 on Notice by hearing."),
    _flaw("Poor Sight", 1, "Weak eyes: −1 on Notice by sight."),
    _flaw("Poor Smell or Taste", 1, "A dull nose or palate: −1 on Notice by smell or taste."),
    _flaw("Quirk*", 1, "A small habit or oddity. Only your first two give points."),
    _flaw("Radiation Vulnerability", 2, "−1 on Health tests against radiation."),
    _flaw("Secret*", _between(2, 3), "Something about you would do harm if it came out."),
    _flaw("Sickly", _between(1, 7), "You live with a lasting illness."),
    _flaw("Slow Healing", 4, "Your wounds take half as long again to mend."),
    _flaw("Slow Learner", 2, "You need more teaching than most."),
    _flaw("Social Stigma", _between(1, 3), "People look down on you for what you are."),
    _flaw("Split Personality", 7, "Another self sometimes takes charge of you."),
    _flaw("Thin-Skinned", 4, "You are easily hurt: Stamina −5, to no less than 1, which lowers your wound thresholds."),
    _flaw("Wanted*", _between(1, 5), "The law, or someone as powerful, is hunting you."),
    _flaw("Weak Immune System", 3, "−1 on Health tests against disease and drugs."),
    _flaw("Young", 4, "You are not yet grown: BLD and KNO are at most 0, and no level or Complexity is above 3."),
)  # fmt: skip

_OPPOSED_PAIRS = (
    (THICK_SKINNED, THIN_SKINNED),
    (ACCELERATED_HEALING, SLOW_HEALING),
    (YOUNG, OLD),
    (LUCKY, "bad-luck"),
    (WEALTHY, "destitute"),
    ("acute-hearing", "poor-hearing"),
    ("acute-hearing", "deaf"),
    ("acute-sight", "poor-sight"),
    ("acute-sight", "blind"),
    ("acute-smell", "poor-smell-or-taste"),
    ("acute-taste", "poor-smell-or-taste"),
    ("animal-kinship", "animal-antipathy"),
    ("light-sleeper", "heavy-sleeper"),
    ("machine-touch", "mechanical-ineptitude"),
    ("quick-learner", "slow-learner"),
    ("radiation-resistance", "radiation-vulnerability"),
    ("strong-immune-system", "weak-immune-system"),
)


def opposites(id: str) -> list[str]:
    """The perks and flaws that cannot be held with this one."""
    return [other for pair in _OPPOSED_PAIRS if id in pair for other in pair if other != id]
