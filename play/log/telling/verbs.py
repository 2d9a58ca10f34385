"""How each action is put in a sentence. A verb names the attempt, so that it is true whatever the dice say."""

from rules.silhouette.gear.armory import WEAPONS

# After the actor's name. `{title}` is the action's name, and `{targets}` are those that it was aimed at.
_AIMED = {
    "aura-reading": "reads the aura of {targets}",
    "psychometry": "feels for impressions on {targets}",
    "mind-reading": "reaches into the mind of {targets}",
    "mind-reading.trick": "tries to steer the thoughts of {targets}",
    "empathy": "reaches for the feelings of {targets}",
    "empathic-projection": "presses a feeling on {targets}",
    "mental-communication": "reaches out to {targets}",
    "domination": "tries to dominate {targets}",
    "mental-illusion": "weaves an illusion for {targets}",
    "locate-mind": "seeks the mind of {targets}",
    "psionic-surgery": "works on the mind of {targets}",
    "mental-stun": "strikes at the mind of {targets}",
    "telekinesis.strike": "strikes {targets}",
    "telekinesis.move": "tries to move {targets}",
    "telekinesis.throw": "hurls something at {targets}",
    "biokinesis.harm": "attacks the body of {targets}",
    "biokinesis.first-aid": "gives first aid to {targets}",
    "biokinesis.surgery": "operates on {targets}",
    "biokinesis.purge": "works to cleanse {targets}",
    "biokinesis.bodysculpt": "works to reshape {targets}",
    "electrokinesis.lightning": "hurls lightning at {targets}",
    "electrokinesis.dampen": "tries to shut down {targets}",
    "electrokinesis.dampen-attack": "guards {targets} against electricity",
    "electrokinesis.dampen-haywire": "guards {targets} against Haywire",
    "pyrokinesis.ignite": "turns fire on {targets}",
    "pyrokinesis.douse": "fights the fire on {targets}",
    "cryokinesis.freeze": "turns the cold on {targets}",
    "mechakinesis.disassemble": "tries to take {targets} apart",
    "force-fields.screen": "raises a screen for {targets}",
    "force-fields.barrier": "raises a barrier around {targets}",
    "hydrokinesis.animate": "lashes {targets} with fluid",
    "hydrokinesis.pressure": "works on the pressure around {targets}",
    "geokinesis.pit": "opens the ground under {targets}",
    "geokinesis.crush": "tries to crush {targets}",
    "geokinesis.damage-structure": "tries to break {targets}",
    "geokinesis.quake": "shakes the ground under {targets}",
    "weapon-attack": "attacks {targets}",
    "close-attack": "strikes {targets}",
    "skill-roll": "makes a skill roll against {targets}",
    "attribute-roll": "makes an attribute test against {targets}",
    "spot-psionic": "studies {targets}",
    "first-aid": "gives first aid to {targets}",
    "let-in": "opens their mind to {targets}",
    "synergy": "agrees to join in with {targets}",
    "get-in": "gets into {targets}",
}
_UNAIMED = {
    "danger-sense.maintain": "keeps watch for danger",
    "danger-sense.check": "feels for danger",
    "danger-sense.look-ahead": "looks ahead for danger",
    "clairsentience": "casts their senses afar",
    "retrocognition": "looks into the past",
    "precognition": "looks into the future",
    "psychometry": "feels for impressions",
    "aura-reading": "reads an aura",
    "dowsing": "dowses",
    "mental-communication": "reaches out to other minds",
    "telekinesis.move": "tries to move something",
    "telekinesis.fly": "tries to fly",
    "telekinesis.throw": "hurls something",
    "telekinesis.catch": "readies a catch",
    "telekinesis.skill": "uses a skill from afar",
    "biokinesis.first-aid": "gives first aid",
    "biokinesis.surgery": "operates",
    "biokinesis.purge": "fights a toxin or disease",
    "biokinesis.bodysculpt": "works to reshape a body",
    "electrokinesis.dampen-attack": "guards against electricity",
    "electrokinesis.dampen-haywire": "guards against Haywire",
    "electrokinesis.generate": "generates electricity",
    "electrokinesis.operate": "tries to work some equipment",
    "electrokinesis.computers": "reaches into a computer",
    "pyrokinesis.douse": "fights a fire",
    "pyrokinesis.direct": "tries to steer a fire",
    "cryokinesis.lower-temperature": "draws the heat away",
    "mechakinesis.operate": "tries to work a machine",
    "mechakinesis.assemble": "works on building a machine",
    "mechakinesis.repair": "makes repairs",
    "teleportation.jump": "tries to teleport",
    "teleportation.dodge": "readies a teleport",
    "teleportation.into-object": "arrives inside something",
    "force-fields.screen": "raises a screen",
    "force-fields.barrier": "raises a barrier",
    "hydrokinesis.animate": "animates a fluid",
    "hydrokinesis.pressure": "works on the pressure",
    "hydrokinesis.condense": "works on a fluid",
    "geokinesis.wall": "tries to raise a wall",
    "geokinesis.build": "shapes the earth",
    "geokinesis.damage-structure": "tries to break a structure",
    "geokinesis.quake": "shakes the ground",
    "skill-roll": "makes a skill roll",
    "attribute-roll": "makes an attribute test",
    "attribute-check": "makes an attribute check",
    "free-roll": "rolls the dice",
    "reload": "reloads",
    "aim": "takes aim",
    "stance": "changes stance",
    "move": "moves",
    "drive": "drives",
    "pace": "changes pace",
    "extra-actions": "declares extra actions",
    "circumstances": "changes which perks and flaws count",
    "close-mind": "closes their mind",
    "get-out": "gets out",
    "inner-strength": "draws on inner strength",
    "set-wounds": "has their wounds set by the GM",
    "set-hp": "has their hit points set by the GM",
    "set-damage": "has its damage set by the GM",
    "set-fire": "has a fire set or put out by the GM",
    "end-stun": "comes out of a stun",
    "award-xp": "is awarded XP",
    "medical-aid": "is given Constant Medical Aid",
    "wave-through": "is waved through by the GM",
}
CHECKS = ("skill-roll", "attribute-roll", "attribute-check")
# Their verbs say all that their names do.
SELF_EXPLAINING = frozenset(
    {
        "skill-roll",
        "attribute-roll",
        "attribute-check",
        "free-roll",
        "first-aid",
        "aim",
        "reload",
        "let-in",
        "close-mind",
    }
    | {"get-in", "get-out", "stance", "extra-actions", "inner-strength", "circumstances", "give-condition"}
    | {"set-wounds", "set-hp", "set-damage", "set-fire", "end-stun", "award-xp", "medical-aid", "wave-through"}
    | {"move", "drive", "pace"}
)
_SHOOTING_SKILLS = ("small-arms", "heavy-weapons", "gunnery", "archery")


def _weapon_verb(weapon_id: str) -> str:
    weapon = WEAPONS.get(weapon_id)
    if weapon and weapon.is_close:
        return "strikes {targets}"
    if weapon and weapon.skill in _SHOOTING_SKILLS:
        return "shoots at {targets}"
    return "attacks {targets}"


def verb_for(action_id: str, *, is_aimed: bool) -> str:
    """A science has no verb of its own, as its player names it."""
    if not is_aimed:
        return _UNAIMED.get(action_id, "uses {title}")
    action_id = action_id.removeprefix("mounted-")
    if action_id.startswith("weapon."):
        return _weapon_verb(action_id.removeprefix("weapon."))
    if action_id.startswith("battle-of-"):
        return "challenges {targets} to a {title}"
    return _AIMED.get(action_id, "uses {title} on {targets}")
