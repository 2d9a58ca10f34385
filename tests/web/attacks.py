"""Two attacks with known dice."""

STUN = (5, 1, 1, 4, 4, 2, 5, 3)  # passes 6 with 8, then 7 against 5
SHOT = (6, 6, 1, 1)  # 6 against 1, both unskilled


def stun(table, dice, target=None, **options):
    dice(*STUN)
    return table.owner.roll(table.hero, "mental-stun", target or table.foe, effect="strong", **options)


def shoot(table, dice, multiplier=3, **options):
    dice(*SHOT)
    return table.gm.roll(table.foe, "weapon-attack", table.hero, multiplier=multiplier, **options)


def total(entry):
    return next(line["value"] for line in entry.result["lines"] if line.get("key") in ("total", "points"))
