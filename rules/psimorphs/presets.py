"""Our own ready characters and enemies for Psi Morphs."""

from rules.presets import Preset, Presets
from rules.psimorphs.preset_words import WORDS

PRESETS = Presets(
    concepts=[
        Preset(
            "blaster",
            "Blaster",
            "Psi Energy, at several foes at once.",
            "sources=psi-energy,psi-atom,psi-cell,spec-ops science_types=attack,hindrance,support,environmental "
            "sciences/blast-nexus-1 sciences/boomerang-surge",
            texts=WORDS["blaster"],
        ),
        Preset(
            "mender",
            "Mender",
            "Psi Cells that heal friends and rot machines.",
            "sources=psi-cell,psi-energy,psi-atom,spec-ops science_types=support,attack,hindrance,environmental "
            "defenses=psi-cell,spec-ops,psi-atom,psi-energy sciences/combat-cells-1 sciences/biosabotage-1",
            texts=WORDS["mender"],
        ),
        Preset(
            "striker",
            "Striker",
            "Spec Ops: fast, and hard to shrug off.",
            "sources=spec-ops,psi-atom,psi-energy,psi-cell science_types=attack,hindrance,environmental,support "
            "defenses=spec-ops,psi-energy,psi-atom,psi-cell sciences/penetrating-attack-1 sciences/quick-strike-1",
            texts=WORDS["striker"],
        ),
    ],
    backgrounds=[
        Preset(
            "scout",
            "Scout",
            "Never caught off guard.",
            "attributes=mobility,intellect,power,social disciplines/lightning-reflexes",
        ),
        Preset(
            "brawler",
            "Brawler",
            "Hits first.",
            "attributes=power,mobility,social,intellect disciplines/combat-style-aggressive",
        ),
        Preset(
            "tactician",
            "Tactician",
            "Outthinks the foe.",
            "attributes=intellect,social,mobility,power disciplines/battle-of-wits",
        ),
    ],
    enemies=[
        Preset("drone", "Gnat drone", "A weak soldier that comes in swarms.", "max_hp=5", "soldier", WORDS["drone"]),
        Preset(
            "trooper",
            "Beetle trooper",
            "A soldier with a hard shell.",
            "level=2 max_hp=10 sources=spec-ops,psi-atom,psi-cell,psi-energy "
            "defenses=spec-ops,psi-atom,psi-energy,psi-cell",
            "soldier",
            texts=WORDS["trooper"],
        ),
        Preset(
            "stalker",
            "Mantis stalker",
            "A semiboss that strikes before anyone can move.",
            "level=3 disciplines/1-5x-hp disciplines/lightning-quickness sources=spec-ops,psi-cell,psi-atom,psi-energy "
            "sciences/quick-strike-1",
            "semiboss",
            texts=WORDS["stalker"],
        ),
        Preset(
            "queen",
            "Hive queen",
            "A boss whose sting does not heal today.",
            "level=4 disciplines/3x-hp disciplines/improved-nanosolvent defenses=psi-energy,psi-cell,psi-atom,spec-ops "
            "sciences/atom-avalanche-1",
            "boss",
            texts=WORDS["queen"],
        ),
    ],
)
