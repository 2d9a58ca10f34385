"""What our ready characters and enemies call their sciences, and how they describe them."""

from rules.sheets import Fields, path


def _words(science_id: str, name: str, description: str) -> Fields:
    return {path("science_name", science_id): name, path("description", science_id): description}


WORDS: dict[str, Fields] = {
    "blaster": {
        **_words(
            "blast-nexus-1", "Starburst", "A bead of white light drifts in among them, hangs for a breath, and blooms."
        ),
        **_words("boomerang-surge", "Homing Spark", "A hoop of lightning that keeps swinging back for another bite."),
        **_words(
            "standard-psi-energy-attack",
            "Whisker Bolt",
            "Static climbs every whisker and leaps from the tip of the nose.",
        ),
        **_words("standard-psi-energy-hindrance", "Flashblind", "One clap, bright enough to burn out a compound eye."),
    },
    "mender": {
        **_words(
            "combat-cells-1", "Green Tide", "Glowing spores that knit fur and flesh, and eat through anything else."
        ),
        **_words("biosabotage-1", "Rustbloom", "One touch, and orange moss bursts from every seam in the shell."),
        **_words("standard-psi-cell-attack", "Thorn Lash", "A bramble uncoils from the wrist and cracks like a whip."),
        **_words("standard-psi-cell-hindrance", "Taproot", "Roots shove up through the floor and into the leg joints."),
    },
    "striker": {
        **_words("penetrating-attack-1", "Can Opener", "Finds the one loose plate, gets a claw under it, and pulls."),
        **_words("quick-strike-1", "Already Behind You", "A blur, a clang, and a dent that was not there before."),
        **_words("standard-spec-ops-attack", "Tailspin Kick", "Two steps up the wall, and down again heel first."),
        **_words("standard-spec-ops-hindrance", "Tripwire", "A loop of cable round six legs, and one sharp tug."),
    },
    "drone": {
        **_words(
            "standard-psi-atom-attack", "Needle Dive", "A rising whine, and a splinter of steel drops out of the swarm."
        ),
    },
    "trooper": {
        **_words("standard-psi-atom-attack", "Rivet Spit", "Its jaws part on a rattle of red-hot rivets."),
        **_words(
            "standard-spec-ops-attack", "Horn Charge", "It lowers its head, locks its shell and comes on like a tram."
        ),
    },
    "stalker": {
        **_words("quick-strike-1", "Scissor Snap", "The folded arms seem never to move. Then something falls in two."),
        **_words("standard-spec-ops-attack", "Reaping Arc", "One long blade sweeps low, trailing sparks."),
    },
    "queen": {
        **_words("atom-avalanche-1", "Comb Collapse", "She shrieks, and iron honeycomb rains from the roof."),
        **_words("standard-psi-atom-attack", "Royal Sting", "A lance as long as a canoe, wet with grey solvent."),
    },
}
