"""The sections of the Psi Morphs builder."""

from characters.builder_sections import FINISH, NOTES, Section

_FOLDER = "characters/psi-morphs/builder"

SECTIONS = (
    Section("basics", "Basics", "id-card", f"{_FOLDER}/basics.html", ("name", "kind", "level", "max_hp")),
    Section(
        "rankings", "Rankings", "list-ordered", f"{_FOLDER}/rankings.html", ("sources", "science_types", "defenses")
    ),
    Section("nature", "Nature", "heart", f"{_FOLDER}/nature.html", ("attributes", "inner_strength", "pool")),
    Section("sciences", "Sciences", "atom", f"{_FOLDER}/sciences.html", ("sciences", "custom_sciences")),
    Section(
        "disciplines", "Disciplines", "swords", f"{_FOLDER}/disciplines.html", ("disciplines", "custom_disciplines")
    ),
    Section("own-sciences", "Your style", "palette", f"{_FOLDER}/own_sciences.html"),
    NOTES,
    FINISH,
)
