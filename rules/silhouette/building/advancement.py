"""Spending experience. One function quotes a price, and what it returns is what is charged."""

from rules.errors import Refused
from rules.sheets import ON, Fields, Problem, parts, path
from rules.silhouette.building import costs
from rules.silhouette.building.fields import field_name, from_fields, is_note, note_path, to_fields
from rules.silhouette.building.ledger import lapsed_purchases, marked
from rules.silhouette.building.legality import judge
from rules.silhouette.house import Rules
from rules.silhouette.sheet import MAX_PURCHASES, Purchase, Sheet
from rules.silhouette.skills import ATTRIBUTES
from rules.silhouette.trait_types import TraitType
from rules.silhouette.traits import BASE_TRAITS, LATENT, POWER, TRAITS
from rules.values import counted

XP, DICE_SPENT = "xp", "dice-spent"
ATTRIBUTE_XP, ATTRIBUTE_RAISES = 50, 3


def xp_left(sheet: Sheet) -> int:
    return sheet.sum_of(XP) - sum(purchase.xp for purchase in sheet.bought)


def emergency_dice_left(sheet: Sheet) -> int:
    return sheet.emergency_dice - sheet.sum_of(DICE_SPENT)


def _changed(sheet: Sheet, changes: Fields) -> Sheet:
    return from_fields(sheet, {field: value for field, value in (to_fields(sheet) | changes).items() if value})


def _keeps_legal(old: Sheet, new: Sheet, rules: Rules) -> Sheet:
    """A problem that the sheet has already may change its size, so that it can be mended a step at a time."""

    def kind(problem: Problem) -> str:
        return problem.id.rpartition(":")[0] if problem.id.startswith(("flaws:", "needs:")) else problem.id

    known = set(map(kind, judge(old, rules).problems))
    for problem in judge(new, rules).problems:
        if kind(problem) not in known:
            raise Refused(problem.text)
    return new


def _base_trait_step(field: str, kind: TraitType, now: str, points: int) -> tuple[Fields, None, str]:
    """Buying off a flaw, buying a perk, or raising a perk to a higher price."""
    if kind.is_flaw:
        if not now:
            raise Refused("Experience cannot buy a flaw. Ask the GM.")
        return {field: ""}, None, "Buy off {}"
    if not now:
        return {field: str(points) if kind.prices else ON}, None, "{}"
    if not kind.prices or points <= int(now):
        raise Refused(f"{kind.name} is on the sheet already.")
    return {field: str(points)}, None, f"{{}} to {points} points"


def _next_step(sheet: Sheet, rules: Rules, field: str, points: int) -> tuple[Fields, int | None, str]:
    """The next step in a field: what changes, its price (None where it costs its points), and its label."""
    fields = to_fields(sheet)
    now = fields.get(field, "")
    step = int(now) + 1 if now.lstrip("-").isdigit() else 1
    match parts(field):
        case [attribute] if attribute in ATTRIBUTES:
            if sheet.times_bought(attribute) >= ATTRIBUTE_RAISES:
                raise Refused(f"{ATTRIBUTES[attribute]} has been raised {ATTRIBUTE_RAISES} times, the most allowed.")
            return {field: str(step)}, ATTRIBUTE_XP, f"{{}} to {step:+d}"
        case ["emergency_dice"]:
            return {field: str(step)}, 1, "An emergency die"
        case ["complexity" | "specialization", key, *_] if path("level", key) not in fields:
            raise Refused("Learn the skill first.")
        case ["level" | "complexity", _]:
            return {field: str(step)}, step**2, f"{{}} {step}"
        case ["specialization", _, _] if not now:
            return {field: ON}, rules.specialization_xp, "{}"
        case ["trait", id, skill] if id == POWER and skill in sheet.trait_skills(LATENT):
            held = len(sheet.trait_skills(POWER))
            price = TRAITS[POWER].cost(held + 1) - TRAITS[POWER].cost(held)
            return {field: ON, path("trait", LATENT, skill): ""}, price, "{}"
        case ["trait", key] if kind := BASE_TRAITS.get(key.partition(":")[0]):
            return _base_trait_step(field, kind, now, points)
        case ["trait", id, *_] if id in TRAITS and TRAITS[id].points < 0 and now:
            return {field: ""}, None, "Buy off {}"
        case ["trait", id] if id in TRAITS and not TRAITS[id].innate and not now:
            return {field: ON}, None, "{}"
        case ["custom-trait", _] if now.startswith("-"):
            return {field: ""}, None, "Buy off {}"
        case ["custom-trait", _] if not now and points > 0:
            return {field: str(points)}, None, "{}"
    raise Refused("Experience cannot buy that. Ask the GM.")


def quote(sheet: Sheet, rules: Rules, field: str, points: int = 0, note: str = "") -> tuple[Purchase, Sheet]:
    """The next step in a field and the sheet once it is bought. `points` and `note` are for a perk."""
    changes, price, label = _next_step(sheet, rules, field, points)
    fields = to_fields(sheet)
    if note and field in fields:
        raise Refused("Only a new perk takes a note.")
    if note or note_path(field) in fields:
        # A flaw's note goes with it, and a refund brings it back.
        note = note or fields[note_path(field)]
        changes[note_path(field)] = note if changes[field] else ""
    new = _changed(sheet, changes)
    if any(value and name not in to_fields(new) for name, value in changes.items()):
        raise Refused("Experience cannot buy that. Ask the GM.")
    sp = costs.sp_value(new) - costs.sp_value(sheet)
    purchase = Purchase(
        label=label.format(f"{field_name(field)} ({note})" if note else field_name(field)),
        xp=sp if price is None else price,
        cp=costs.cp_value(new) - costs.cp_value(sheet),
        sp=sp,
        before={name: fields.get(name, "") for name in changes},
        after=changes,
    )
    return purchase, _keeps_legal(sheet, new.but(purchases=(*sheet.purchases, purchase)), rules)


def buy(sheet: Sheet, rules: Rules, field: str, quoted: str, xp: int, points: int = 0, note: str = "") -> Sheet:
    purchase, new = quote(sheet, rules, field, points, note)
    if (purchase.label, purchase.xp) != (quoted, xp):
        raise Refused(f"That offer has changed: it is now {purchase.label} for {purchase.xp} XP. Nothing was bought.")
    if len(new.purchases) > MAX_PURCHASES:
        raise Refused(f"A ledger holds at most {MAX_PURCHASES:,} purchases. Ask the GM to edit the sheet instead.")
    if xp > xp_left(sheet):
        raise Refused(f"{purchase.label} costs {xp} XP, and {sheet.name} has {xp_left(sheet)}.")
    return new


def refund(sheet: Sheet, rules: Rules, number: int) -> Sheet:
    if not 0 <= number < len(sheet.purchases) or sheet.purchases[number].refunded:
        raise Refused("That purchase has already been refunded.")
    if number in lapsed_purchases(sheet):
        return marked(sheet, [number], refunded=True)
    purchase, fields = sheet.purchases[number], to_fields(sheet)
    new = marked(_changed(sheet, purchase.before), [number], refunded=True)
    moved_on = any(fields.get(field, "") != value for field, value in purchase.after.items() if not is_note(field))
    if moved_on or costs.sp_value(sheet) - costs.sp_value(new) != purchase.sp:
        raise Refused(f"Later changes build on {purchase.label}. Refund those first, or take them off in the builder.")
    if emergency_dice_left(new) < min(0, emergency_dice_left(sheet)):
        raise Refused("That emergency die has been used.")
    return _keeps_legal(sheet, new, rules)


def settle(old: Sheet, edited: Sheet) -> Sheet:
    """The edited sheet, with the XP given back for whatever the edit took away."""
    if emergency_dice_left(edited) < min(0, emergency_dice_left(old)):
        used = counted(edited.sum_of(DICE_SPENT), "emergency die", "emergency dice")
        raise Refused(f"{edited.name} has used {used}, and cannot have had fewer than that.")
    return marked(edited, lapsed_purchases(edited), refunded=True)


def refunded_between(old: Sheet, new: Sheet) -> list[int]:
    pairs = enumerate(zip(old.purchases, new.purchases, strict=False))
    return [number for number, (then, now) in pairs if now.refunded and not then.refunded]


def buy_again(sheet: Sheet, numbers: list[int]) -> Sheet:
    """Charges for refunded purchases again, once what they bought is back on the sheet."""
    charged = settle(sheet, marked(sheet, numbers, refunded=False))
    if xp_left(charged) < min(0, xp_left(sheet)):
        price = xp_left(sheet) - xp_left(charged)
        raise Refused(f"That was bought for {price} XP, and {sheet.name} now has {xp_left(sheet)}.")
    return charged
