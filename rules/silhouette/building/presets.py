"""Our own ready characters and enemies for Silhouette."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass

from rules.presets import Preset, Presets
from rules.silhouette.gear.equipment import ArmorItem, GearItem, Weapon
from rules.silhouette.sheet import Sheet


@dataclass(frozen=True)
class EquippedPreset(Preset):
    """Gear costs no points, so no table's rules deny it. Weapons and armor are ids in the catalogue."""

    _: KW_ONLY
    weapons: tuple[str, ...] = ()
    armor: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()


def equipped(sheet: Sheet, presets: Iterable[Preset]) -> Sheet:
    kits = [preset for preset in presets if isinstance(preset, EquippedPreset)]
    return sheet.but(
        weapons=tuple(Weapon(id=id) for kit in kits for id in kit.weapons),
        armor_items=tuple(ArmorItem(id=id) for kit in kits for id in kit.armor),
        gear=tuple(GearItem(name=name) for kit in kits for name in kit.gear),
    )


def _psionic(skill: str, level: int, *powers: str) -> str:
    specializations = " ".join(f"specialization/{skill}/{power}" for power in powers)
    return f"trait/psionic-power/{skill} level/{skill}={level} {specializations} complexity/{skill}=2"


PRESETS = Presets(
    concepts=[
        EquippedPreset(
            "telepath",
            "Telepath",
            "Reads minds, speaks without a sound, and stuns.",
            "CRE=2 WIL=1 INF=1 " + _psionic("telepathy", 3, "mental-stun", "mind-reading", "mental-communication"),
            gear=("Earplugs",),
        ),
        EquippedPreset(
            "seer",
            "Seer",
            "Feels danger coming, sees through walls, and finds what is lost.",
            "PER=2 PSY=1 WIL=1 " + _psionic("sensitivity", 3, "danger-sense", "clairsentience", "dowsing"),
            gear=("Pendulum", "Street map"),
        ),
        EquippedPreset(
            "kinetic",
            "Kinetic",
            "Throws things, flies, burns and freezes.",
            "WIL=2 PSY=1 BLD=1 " + _psionic("psychokinesis", 3, "telekinesis", "pyrokinesis", "cryokinesis"),
            gear=("Goggles",),
        ),
    ],
    backgrounds=[
        EquippedPreset(
            "soldier",
            "Soldier",
            "Trained to shoot and to take cover.",
            "AGI=1 FIT=1 level/defense=2 level/small-arms=2 level/combat-sense=2 level/notice=2 level/hand-to-hand=1 "
            "level/athletics=1 level/medicine=1",
            weapons=("medium-pistol", "assault-rifle", "knife"),
            armor=("light-flak-vest",),
            gear=("First aid kit", "Radio"),
        ),
        EquippedPreset(
            "scholar",
            "Scholar",
            "Knows how things work, and how to find out.",
            "KNO=1 AGI=1 level/defense=2 level/natural-sciences=2 level/investigation=2 level/notice=2 "
            "level/medicine=1 "
            "level/social-sciences=1 level/technical-sciences=1",
            weapons=("taser",),
            gear=("First aid kit", "Notebook"),
        ),
        EquippedPreset(
            "drifter",
            "Drifter",
            "Gets in, gets by and gets away.",
            "AGI=1 APP=1 level/defense=2 level/stealth=2 level/streetwise=2 level/notice=2 level/negotiation=1 "
            "level/sleight-of-hand=1 level/pilot=1",
            weapons=("light-revolver", "knife"),
            armor=("leather",),
            gear=("Lockpicks", "Flashlight"),
        ),
    ],
    enemies=[
        EquippedPreset(
            "guard",
            "Guard",
            "A vest and a pistol.",
            "level/defense=1 level/small-arms=1 level/notice=1",
            weapons=("medium-pistol",),
            armor=("light-flak-vest",),
            gear=("Radio",),
        ),
        EquippedPreset(
            "commando",
            "Commando",
            "Quick, tough and well armored.",
            "AGI=1 BLD=1 FIT=1 PER=1 WIL=1 level/defense=2 level/small-arms=3 level/melee=2 "
            "level/combat-sense=2 level/notice=2 level/pilot=2",
            weapons=("medium-smg", "knife"),
            armor=("light-flak-suit",),
            gear=("Radio",),
        ),
        EquippedPreset(
            "inquisitor",
            "Inquisitor",
            "A telepath who hunts others.",
            "CRE=2 WIL=2 level/defense=1 level/notice=2 " + _psionic("telepathy", 3, "mental-stun", "domination"),
            weapons=("taser",),
            gear=("Handcuffs",),
        ),
        EquippedPreset(
            "null",
            "Null agent",
            "No Telepathy can touch them.",
            "AGI=1 trait/neutral-mind level/defense=2 level/small-arms=2 level/hand-to-hand=2",
            weapons=("heavy-pistol",),
            armor=("light-flak-vest",),
        ),
        Preset("door", "Blast door", "Something in the way.", "size=3 armor=30", "object"),
        EquippedPreset(
            "car",
            "Patrol car",
            "Has a machine gun. Give it a driver on its sheet.",
            "size=3 armor=4",
            "vehicle",
            weapons=("light-machine-gun",),
        ),
    ],
)
