"""Generated changes and characters."""

from contextlib import suppress

from hypothesis import strategies as st

from rules.errors import RulesError
from rules.games import GAMES
from rules.psimorphs.rankings import RANKINGS
from rules.psimorphs.sciences import DISCIPLINES, KNOWN, STANDARD
from rules.sheets import path
from rules.silhouette.gear.armory import ARMOR, WEAPONS
from rules.silhouette.gear.equipment import ArmorItem, Weapon
from rules.silhouette.skills import ATTRIBUTES, PSIONIC_SKILLS, SKILLS, SPECIALIZATIONS
from rules.silhouette.traits import TRAITS
from rules.values import folded

WORDS = st.text(
    st.characters(exclude_categories=["Cc", "Cs", "Zs", "Zl", "Zp"]) | st.sampled_from("/%:<'\"&"),
    min_size=1,
    max_size=12,
)


def _change(paths, values):
    paths = paths if isinstance(paths, st.SearchStrategy) else st.sampled_from(list(paths))
    return st.builds(lambda path, value: {path: str(value)}, paths, values)


def _priced_trait(priced, number, note):
    trait, points = priced
    field = path("trait", f"{trait.id}:{number}" if trait.repeatable and number > 1 else trait.id)
    return {field: str(points), f"note/{field}": note}


_PRICED = [(trait, points) for trait in TRAITS.values() for points in trait.prices]
_ON, _TEXT = st.just("on"), _change(["name", "notes", "private_notes"], WORDS)
SILHOUETTE_CHANGES = st.one_of(
    _TEXT,
    _change(ATTRIBUTES, st.integers(-3, 3)),
    _change(["armor", "emergency_dice", "trait/obvious-psionics"], st.integers(1, 9)),
    _change([path("level", id) for id in SKILLS], st.integers(1, 5)),
    _change([path("level", id) for id in PSIONIC_SKILLS], st.integers(1, 5)),
    _change([path("complexity", id) for id in PSIONIC_SKILLS], st.integers(1, 5)),
    _change(
        st.builds(lambda kind, text: path("level", f"{kind}:{text}"), st.sampled_from(["pilot", "custom"]), WORDS),
        st.integers(1, 3),
    ),
    _change([path("specialization", power.skill, id) for id, power in SPECIALIZATIONS.items()], _ON),
    _change([path("trait", id) for id, trait in TRAITS.items() if not (trait.per or trait.prices)], _ON),
    _change(["trait/motion-sickness"], st.integers(1, 3)),
    _change(["trait/quirk", "trait/quirk:2", "trait/quirk:3"], _ON),
    st.builds(_priced_trait, st.sampled_from(_PRICED), st.integers(1, 2), WORDS),
    _change(
        [path("trait", id, s) for id, trait in TRAITS.items() if trait.per == "skill" for s in PSIONIC_SKILLS], _ON
    ),
    _change(WORDS.map(lambda name: path("custom-trait", name)), st.integers(-9, 9)),
)
MORPH_CHANGES = st.one_of(
    _TEXT,
    _change(["level", "max_hp", "pool/survival"], st.integers(1, 12)),
    *(_change([id], st.permutations(list(items)).map(",".join)) for id, (_, items) in RANKINGS.items()),
    _change([path("sciences", id) for id in KNOWN], _ON),
    _change([path("disciplines", id) for id in DISCIPLINES], _ON),
    _change([path("description", id) for id in STANDARD], WORDS),
)
CHANGES = {"silhouette": SILHOUETTE_CHANGES, "psi-morphs": MORPH_CHANGES}

ANY_WEAPON = st.builds(Weapon, id=st.sampled_from(list(WEAPONS))) | st.builds(
    Weapon,
    name=WORDS,
    skill=st.sampled_from(["throwing", "gunnery", "small-arms"]),
    multiplier=st.integers(1, 60),
    base_range_m=st.integers(1, 50),
    shots=st.sampled_from([0, 30]),
    accuracy=st.integers(-2, 2),
    rate_of_fire=st.integers(0, 3),
)
ANY_ARMOR = st.builds(ArmorItem, id=st.sampled_from(list(ARMOR)), worn=st.booleans()) | st.builds(
    ArmorItem, name=WORDS, armor=st.integers(1, 40), penalty=st.integers(0, 3), worn=st.booleans()
)


ANY_CUSTOM_CONDITION = st.builds(
    lambda scope, name, amount: {"kind": "custom", "key": f"{scope}:{name}", "label": name, "amount": amount},
    st.sampled_from(["all", "attempts", "defence"]),
    WORDS,
    st.integers(-3, 3),
)


def a_few(items):
    return st.lists(items, max_size=3, unique_by=lambda item: folded(item.title)).map(tuple)


@st.composite
def sheets(draw):
    game = GAMES[draw(st.sampled_from(list(GAMES)))]
    sheet = game.blank("Generated", game.rules_type())
    for change in draw(st.lists(CHANGES[game.id], min_size=8, max_size=25)):
        with suppress(RulesError):
            sheet = game.edit(sheet, change)
    if game.id == "silhouette":
        sheet = sheet.but(weapons=draw(a_few(ANY_WEAPON)), armor_items=draw(a_few(ANY_ARMOR)))
    return sheet
