"""Characters as one viewer may see them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.db.models import F, Q, QuerySet
from django.db.models.lookups import IsNull
from django.utils.crypto import salted_hmac

from campaigns.models import Campaign
from campaigns.visibility import Sight, Viewer
from characters.access import sight_of
from characters.models import Character, Side, StoredCondition
from characters.review import review, since_approval
from characters.storage import load, without_secrets
from rules.compulsions import COMPULSION, KNOWN_TO_TARGET, without_compulsions
from rules.conditions import DAY, HOUR, MAINTAIN, MINUTE, ROUND, Condition
from rules.custom_conditions import obvious_conditions
from rules.sheets import HouseRules, Problem, Sheet, Status
from rules.values import counted, folded

_MAINTAINING = "Maintaining "


@dataclass(frozen=True)
class Badge:
    """Conditions that read the same, as one. Ending it ends the last of them."""

    text: str
    tag: str = ""
    releasable: bool = False
    maintained: bool = False

    @property
    def short_text(self) -> str:
        return self.text.removeprefix(_MAINTAINING) if self.maintained else self.text


def condition_tag(condition: Condition) -> str:
    """Its name in a page. An id would let a player count the conditions that they cannot see."""
    return salted_hmac("condition", str(condition.id)).hexdigest()[:16]


def _time_left(seconds: int) -> str:
    for unit, name in ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (ROUND, "round")):
        if seconds >= unit:
            return counted(round(seconds / unit), name)
    return "a moment"


def _describe(condition: Condition) -> str:
    text = _MAINTAINING + condition.label if condition.kind == MAINTAIN else condition.label
    return text if condition.seconds is None else f"{text}, {_time_left(condition.seconds)}"


@dataclass(frozen=True, eq=False)
class VisibleCharacter:
    """`unredacted_sheet` is the true sheet, for the engine. Only the other members are fit to show."""

    character: Character
    sight: Sight
    unredacted_sheet: Sheet
    rules: HouseRules
    viewer: Viewer | None  # None outside a campaign

    @property
    def known(self) -> bool:
        return self.sight >= Sight.SHEET

    @property
    def mine(self) -> bool:
        return self.sight == Sight.ALL

    @cached_property
    def sheet(self) -> Sheet | None:
        sheet = without_compulsions(self.unredacted_sheet)
        if self.mine:
            return sheet
        return without_secrets(sheet) if self.known else None

    @cached_property
    def compulsions(self) -> tuple[str, ...]:
        """The orders and feelings on it that the viewer may know of. Its own player is not told whose they are."""
        held = self.unredacted_sheet.having(COMPULSION)
        if not (held and self.viewer):
            return ()
        powers = StoredCondition.objects.filter(pk__in=[compulsion.id for compulsion in held])
        telepaths = Character.objects.filter(pk__in=powers.values("anchor__character"))
        names = {each.ref: each.name for each in telepaths if sight_of(self.viewer, each) == Sight.ALL}
        shown = []
        for compulsion in held:
            if compulsion.source in names:
                shown.append(f"{compulsion.key}, from {names[compulsion.source]}")
            elif self.mine and compulsion.amount == KNOWN_TO_TARGET:
                shown.append(compulsion.key)
        return tuple(shown)

    @cached_property
    def status(self) -> Status:
        status = self.character.game.status(self.unredacted_sheet)
        return status if self.known else status.outward

    @property
    def key_numbers(self) -> str:
        return self.character.game.key_numbers(self.sheet) if self.known else ""

    @property
    def actions_taken(self) -> str:
        return self.character.game.actions_taken(self.sheet) if self.known else ""

    @property
    def fights(self) -> bool:
        character = self.character
        stays_out = character.is_off or character.side == Side.NEUTRAL or character.kind in character.game.driven
        return not (stays_out or self.status.down)

    @property
    def set_harm_action(self) -> str:
        return self.character.game.set_harm_action(self.unredacted_sheet)

    @property
    def badges(self) -> list[Badge]:
        if self.sheet is None:
            return [Badge(name) for name in obvious_conditions(self.unredacted_sheet)]
        as_shown = self.character.game.condition_as_shown
        shown = [(_describe(as_shown(self.sheet, c)), c) for c in self.sheet.conditions if c.label]
        counts, releasable = Counter(text for text, _ in shown), self.character.game.releasable
        return [
            Badge(
                f"{text} × {counts[text]}" if counts[text] > 1 else text,
                condition_tag(c),
                c.kind in releasable,
                c.kind == MAINTAIN,
            )
            for text, c in dict(shown).items()
        ]

    @cached_property
    def problems(self) -> list[Problem]:
        return review(self.character, self.unredacted_sheet, self.rules).problems if self.mine else []

    @property
    def standing(self) -> str:
        """What the sheet needs from the GM. Their own characters need no approval."""
        if not self.mine:
            return ""
        if self.problems:
            return "Has problems"
        if self.character.seat_id is None:
            return ""
        if not self.character.ready:
            return "Draft"
        if self.character.approved is None:
            return "Not yet approved"
        return "Changed since approval" if since_approval(self.character, self.unredacted_sheet) else ""


def visible_characters(viewer: Viewer, characters: Iterable[Character]) -> dict[str, VisibleCharacter]:
    shown = [character for character in characters if sight_of(viewer, character)]
    sheets = load(shown)
    rules = viewer.campaign.rules
    return {c.ref: VisibleCharacter(c, sight_of(viewer, c), sheets[c.ref], rules, viewer) for c in shown}


def players_first(characters: Iterable[Character]) -> list[Character]:
    return sorted(characters, key=lambda character: character.seat_id is None)


def in_play(campaign: Campaign, among: Iterable[UUID | str] | None = None) -> list[Character]:
    """Players' characters first."""
    characters = campaign.characters.in_play()
    if among is not None:
        characters = characters.filter(pk__in=among)
    return players_first(characters)


def at_table(campaign: Campaign) -> list[Character]:
    """Those in the scene, after players' characters wherever they are."""
    return players_first(campaign.characters.at_table())


def visible_cast(viewer: Viewer) -> dict[str, VisibleCharacter]:
    return visible_characters(viewer, at_table(viewer.campaign))


def characters_of(user_id: int | None) -> QuerySet[Character]:
    """Those that someone plays anywhere, deleted ones too."""
    seated = Q(seat__user=user_id, campaign__deleted_at=None)
    return Character.objects.filter(Q(owner=user_id) | seated) if user_id else Character.objects.none()


def roster_ids(campaign: Campaign, *, shelf: str, tag: str, search: str) -> list[UUID]:
    """Those in play, in the archive or deleted that have the tag and every word. Players' characters come first."""
    if shelf == "deleted":
        characters = campaign.characters.exclude(deleted_at=None)
    else:
        characters = campaign.characters.existing().filter(archived=shelf == "archive")
    rows = characters.order_by(IsNull(F("seat"), True).asc(), "created_at", "id").values_list(
        "id", "name", "kind", "tags"
    )
    words, ids = folded(search).split(), []
    for id, name, kind, tags in rows:
        text = folded(" ".join([name, campaign.game.kinds[kind], *tags])) if words else ""
        if (not tag or tag in tags) and all(word in text for word in words):
            ids.append(id)
    return ids


def tags_in_use(campaign: Campaign) -> list[str]:
    tag_lists = campaign.characters.order_by().values_list("tags", flat=True).distinct()
    return sorted({tag for tags in tag_lists for tag in tags})
