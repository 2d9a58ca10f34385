"""Our own ready characters and enemies for Silhouette."""

from rules.presets import Preset, Presets


def _psionic(skill: str, level: int, *powers: str) -> str:
    specializations = " ".join(f"specialization/{skill}/{power}" for power in powers)
    return f"trait/psionic-power/{skill} level/{skill}={level} {specializations} complexity/{skill}=2"


PRESETS = Presets(
    concepts=[
        Preset(
            "telepath",
            "Telepath",
            "Reads minds, speaks without a sound, and stuns.",
            "CRE=2 WIL=1 INF=1 " + _psionic("telepathy", 3, "mental-stun", "mind-reading", "mental-communication"),
        ),
        Preset(
            "seer",
            "Seer",
            "Feels danger coming, sees through walls, and finds what is lost.",
            "PER=2 PSY=1 WIL=1 " + _psionic("sensitivity", 3, "danger-sense", "clairsentience", "dowsing"),
        ),
        Preset(
            "kinetic",
            "Kinetic",
            "Throws things, flies, burns and freezes.",
            "WIL=2 PSY=1 BLD=1 " + _psionic("psychokinesis", 3, "telekinesis", "pyrokinesis", "cryokinesis"),
        ),
    ],
    backgrounds=[
        Preset(
            "soldier",
            "Soldier",
            "Trained to shoot and to take cover.",
            "AGI=1 FIT=1 level/defense=2 level/small-arms=2 level/combat-sense=2 level/notice=2 level/hand-to-hand=1 "
            "level/athletics=1 level/medicine=1",
        ),
        Preset(
            "scholar",
            "Scholar",
            "Knows how things work, and how to find out.",
            "KNO=1 AGI=1 level/defense=2 level/natural-sciences=2 level/investigation=2 level/notice=2 "
            "level/medicine=1 "
            "level/social-sciences=1 level/technical-sciences=1",
        ),
        Preset(
            "drifter",
            "Drifter",
            "Gets in, gets by and gets away.",
            "AGI=1 APP=1 level/defense=2 level/stealth=2 level/streetwise=2 level/notice=2 level/negotiation=1 "
            "level/sleight-of-hand=1 level/pilot=1",
        ),
    ],
    enemies=[
        Preset("guard", "Guard", "A vest and a pistol.", "armor=10 level/defense=1 level/small-arms=1 level/notice=1"),
        Preset(
            "commando",
            "Commando",
            "Quick, tough and well armored.",
            "AGI=1 BLD=1 FIT=1 PER=1 WIL=1 armor=20 level/defense=2 level/small-arms=3 level/melee=2 "
            "level/combat-sense=2 level/notice=2 level/pilot=2",
        ),
        Preset(
            "inquisitor",
            "Inquisitor",
            "A telepath who hunts others.",
            "CRE=2 WIL=2 level/defense=1 level/notice=2 " + _psionic("telepathy", 3, "mental-stun", "domination"),
        ),
        Preset(
            "null",
            "Null agent",
            "No Telepathy can touch them.",
            "AGI=1 armor=10 trait/neutral-mind level/defense=2 level/small-arms=2 level/hand-to-hand=2",
        ),
        Preset("door", "Blast door", "Something in the way.", "size=3 armor=30", "object"),
        Preset("car", "Patrol car", "Give it a driver on its sheet.", "size=3 armor=4", "vehicle"),
    ],
)
