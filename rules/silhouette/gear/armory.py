"""The catalogue of weapons and armor."""

from dataclasses import dataclass

from rules.values import slug

# A weapon used with one of these skills adds to its wielder's own damage, and has no range.
CLOSE_SKILLS = ("melee", "hand-to-hand")


@dataclass(frozen=True)
class WeaponStats:
    name: str
    skill: str
    multiplier: int  # for a close weapon, what it adds to its wielder's damage
    base_range_m: int = 0
    shots: int = 0  # between reloads; 0 if none are counted
    accuracy: int = 0
    rate_of_fire: int = 0
    shock: int = 0  # the Intensity of the stunning electricity that comes with a hit

    @property
    def is_close(self) -> bool:
        return self.skill in CLOSE_SKILLS


@dataclass(frozen=True)
class ArmorStats:
    name: str
    armor: int
    penalty: int = 0  # what it takes off its wearer's weapon attacks and Defense


WEAPONS = {
    slug(weapon.name): weapon
    for weapon in (
        WeaponStats("Light Revolver", "small-arms", 7, 5, shots=6),
        WeaponStats("Medium Revolver", "small-arms", 14, 6, shots=6),
        WeaponStats("Heavy Revolver", "small-arms", 23, 7, shots=5),
        WeaponStats("Light Pistol", "small-arms", 10, 6, shots=10),
        WeaponStats("Medium Pistol", "small-arms", 15, 6, shots=9),
        WeaponStats("Heavy Pistol", "small-arms", 24, 7, shots=8),
        WeaponStats("Light Rifle", "small-arms", 18, 45, shots=1),
        WeaponStats("Medium Rifle", "small-arms", 24, 50, shots=20),
        WeaponStats("Heavy Rifle", "small-arms", 28, 60, shots=10),
        WeaponStats("Light SMG", "small-arms", 12, 22, shots=40, rate_of_fire=2),
        WeaponStats("Medium SMG", "small-arms", 18, 25, shots=30, rate_of_fire=2),
        WeaponStats("Heavy SMG", "small-arms", 24, 30, shots=30, rate_of_fire=2),
        WeaponStats("Assault Rifle", "small-arms", 28, 65, shots=40, rate_of_fire=1),
        WeaponStats("Shotgun", "small-arms", 28, 7, shots=10),
        WeaponStats("Autoshotgun", "small-arms", 28, 6, shots=10, rate_of_fire=1),
        WeaponStats("Sniper Rifle", "small-arms", 40, 100, shots=5, accuracy=1),
        WeaponStats("Taser", "small-arms", 3, 4, shots=30, shock=5),
        WeaponStats("Light Machine Gun", "heavy-weapons", 30, 100, rate_of_fire=2),
        WeaponStats("Heavy Machine Gun", "heavy-weapons", 42, 130, rate_of_fire=3),
        WeaponStats("Chaingun", "heavy-weapons", 30, 50, rate_of_fire=4),
        WeaponStats("Anti-Armor Gun", "heavy-weapons", 70, 150, shots=5, accuracy=1),
        WeaponStats("Rocket Launcher", "heavy-weapons", 140, 50, shots=1),
        WeaponStats("Short Bow", "archery", 7, 5),
        WeaponStats("Recurve Bow", "archery", 10, 8),
        WeaponStats("Long Bow", "archery", 12, 10),
        WeaponStats("Compound Bow", "archery", 13, 8),
        WeaponStats("Crossbow", "archery", 14, 7),
        WeaponStats("Knife", "melee", 3),
        WeaponStats("Club", "melee", 3),
        WeaponStats("Fighting Stick", "melee", 4),
        WeaponStats("Hatchet", "melee", 7),
        WeaponStats("Mace", "melee", 7),
        WeaponStats("Short Sword", "melee", 7),
        WeaponStats("Broadsword", "melee", 9),
        WeaponStats("Katana", "melee", 11),
        WeaponStats("Rapier", "melee", 11, accuracy=1),
        WeaponStats("Long Spear", "melee", 12, accuracy=-1),
        WeaponStats("Battle-Ax", "melee", 13),
    )
}
ARMOR = {
    slug(armor.name): armor
    for armor in (
        ArmorStats("Leather", 5),
        ArmorStats("Studded Leather", 8),
        ArmorStats("Chain Mail", 14, penalty=1),
        ArmorStats("Light Flak Vest", 15),
        ArmorStats("Light Flak Suit", 20),
        ArmorStats("Plate", 22, penalty=2),
        ArmorStats("Medium Flak Vest", 25),
        ArmorStats("Composite", 32, penalty=1),
    )
}
