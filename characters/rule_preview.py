"""What new house rules would do to the sheets of a campaign."""

from collections import defaultdict

from campaigns.visibility import Viewer
from characters.review import review
from characters.roster import VisibleCharacter, visible_characters
from rules.games import AnyGame
from rules.sheets import HouseRules, Sheet
from rules.tactics import fighting_state


def _figure_changes(game: AnyGame, sheet: Sheet, before: HouseRules, after: HouseRules) -> list[str]:
    """Things whose figure changes in the same way, such as the standard sciences, share a line."""
    old, new = game.figures_under_rules(sheet, before), game.figures_under_rules(sheet, after)
    subjects = defaultdict(list)
    for subject, figure in old | new:
        was, becomes = (figures.get((subject, figure), "none") for figures in (old, new))
        if was != becomes:
            subjects[f"{figure} {was} → {becomes}"].append(subject)
    return [f"{', '.join(names)}: {change}" for change, names in subjects.items()]


def _legality_changes(visible: VisibleCharacter, rules: HouseRules) -> list[str]:
    old, new = (review(visible.character, visible.unredacted_sheet, each) for each in (visible.rules, rules))
    changes = [f"Not legal: {problem.text}" for problem in new.problems if problem not in old.problems]
    if old.problems and not new.problems:
        changes.append("Becomes legal.")
    return changes + [f"Note: {note}" for note in new.notes if note not in old.notes]


def consequences(viewer: Viewer, rules: HouseRules) -> list[tuple[str, list[str]]]:
    """The names of characters, archived ones too, with what would change for them. Those made illegal come first."""
    campaign = viewer.campaign
    worked_out: dict[tuple[object, ...], tuple[str, ...]] = {}  # once for all the copies of an enemy
    names = defaultdict(list)
    for visible in visible_characters(viewer, campaign.characters.existing()).values():
        character, sheet = visible.character, visible.unredacted_sheet
        alike = (fighting_state(sheet), character.seasoned, frozenset(character.waivers))
        if alike not in worked_out:
            figures = _figure_changes(campaign.game, sheet, campaign.rules, rules)
            worked_out[alike] = (*_legality_changes(visible, rules), *figures)
        if changes := worked_out[alike]:
            names[changes].append(character.name)
    illegal_first = sorted(names, key=lambda changes: not changes[0].startswith("Not legal"))
    return [(", ".join(names[changes]), list(changes)) for changes in illegal_first]
