"""The reference's articles on electricity, fire and vehicles."""

from rules.reference import Article, Paragraph, is_changed, paragraph
from rules.silhouette.house import TABLES, Rules
from rules.values import slug


def harm_articles(rules: Rules) -> list[Article]:
    def default(text: str, *figures: str) -> Paragraph:
        return paragraph("default", text, changed=is_changed(rules, *figures))

    share = "the whole of the damage" if rules.object_scale == 1 else f"the damage divided by {rules.object_scale}"
    stun_lasts = TABLES["duration"][rules.shock_stun].name.lower()
    articles: dict[str, list[Paragraph]] = {
        "Electricity": [
            default("Whoever is hit makes a Health test against the Intensity. Falling short by "
             f"{rules.shock_flesh} is a Flesh Wound, by {rules.shock_deep} a Deep Wound, and by {rules.shock_death} "
             "Instant Death. Armor does not count. The GM says what it does to a vehicle or an object.",
             "shock_flesh", "shock_deep", "shock_death"),
            default(f"A Taser's current gives stuns in place of those wounds, "
             f"and they last {stun_lasts}.", "shock_stun"),
            ("ruling", "A screen, a barrier and dampening all come off the Intensity."),
        ],
        "Fire": [
            ("rule", "Fire does its Intensity × the higher of two d6. The GM says whether it burns on."),
            default("One that burns on does its damage again as each of its bearer's turns begins, or in each "
             f"round that the GM lets pass. Its Intensity then falls by {rules.fire_fades}.", "fire_fades"),
            ("ruling", "Armor counts each time, but a screen does not. Of several fires on one bearer only the "
             "hottest does damage, and dousing lowers them all."),
        ],
        "Damage to vehicles and objects": [
            ("rule", "Damage to a vehicle counts a tenth. Reaching its armor is Light Damage, which costs 1 armor. "
             "Twice the armor is Heavy Damage, which costs 2. Three times is Overkill. These figures are confirmed "
             "only for the earlier edition."),
            ("rule", "Overkill destroys it, and so does losing its last point of armor. Armor 0 counts as 1. "
             "The GM says what breaks short of that."),
            default(f"An object takes the same steps, from {share}.", "object_scale"),
        ],
        "Mounted weapons": [
            ("ruling", "Its driver or a passenger fires or reloads one with their own skill and their own action. "
             "The shots are the vehicle's. Nothing fires from one that is shut down or destroyed."),
            ("ruling", "A multiplier is in personal scale, whatever carries the weapon."),
        ],
        "Vehicles in an encounter": [
            ("ruling", "While its driver is in the encounter, a vehicle has no turn of its own. It acts on the "
             "driver's, and what lasts on it runs down then. Passengers keep their own turns."),
            ("ruling", "A vehicle that players can see keeps its turn while its driver is hidden from them."),
        ],
    }  # fmt: skip
    return [Article(slug(title), title, "Harm and vehicles", parts) for title, parts in articles.items()]
