"""The log's search form, which its page, its older pages and its downloads all read."""

from collections.abc import Mapping
from datetime import UTC, datetime, time, tzinfo
from functools import cache, cached_property
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django import forms

from campaigns.visibility import Viewer
from characters.access import sight_of
from characters.models import Character
from characters.roster import visible_characters
from play.journal.evenings import Evening, evenings_of
from play.log.search import Search, seen_in_log
from play.log.search_index import FUMBLE
from rules.errors import RulesError
from rules.values import folded

_OUTCOMES = {"success": "Success", "draw": "Draw", "failure": "Failure", "immune": "Immune", FUMBLE: "Fumble"}
_zone_names = cache(available_timezones)


def _select(label: str) -> forms.CharField:
    """It takes any value, so that a hidden character's id gives the same empty page as a made-up one."""
    return forms.CharField(label=label, required=False, max_length=200, widget=forms.Select)


def _day(label: str) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}))


class SearchForm(forms.Form):
    words = forms.CharField(label="Search", required=False, max_length=300, widget=forms.SearchInput)
    rolled_by = _select("Rolled by")
    rolled_at = _select("Rolled at")
    character = _select("Involving")
    action = _select("Power or roll")
    outcome = _select("Outcome")
    evening = _select("Evening")
    first_day = _day("From")
    last_day = _day("To")
    zone = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Mapping[str, Any], viewer: Viewer) -> None:
        super().__init__(data, label_suffix="")
        self.viewer = viewer

    @cached_property
    def time_zone(self) -> tzinfo:
        """The reader's, as their browser names it. Without one that is known here, UTC."""
        name = self.data.get("zone")
        return ZoneInfo(name) if name and name in _zone_names() else UTC

    @property
    def is_narrowed(self) -> bool:
        """By anything but its words."""
        return any(self.data.get(field.name) for field in self.visible_fields() if field.name != "words")

    @cached_property
    def _evenings(self) -> dict[str, Evening]:
        return {evening.key: evening for evening in evenings_of(self.viewer.campaign)}

    def clean(self) -> None:
        first, last, evening = (self.cleaned_data.get(name) for name in ("first_day", "last_day", "evening"))
        if first and last and last < first:
            self.add_error("last_day", "The last day comes before the first.")
        if evening and evening not in self._evenings:
            self.add_error("evening", "That evening is no longer in the log.")

    def search(self) -> Search:
        if not self.is_valid():
            name, errors = next(iter(self.errors.items()))
            raise RulesError(f"{self[name].label}: {errors[0]}")
        asked = self.cleaned_data
        from_seq, before_seq = None, None
        if asked["evening"]:
            evening = self._evenings[asked["evening"]]
            from_seq, before_seq = evening.from_seq, evening.before_seq
        return Search(
            words=asked["words"],
            rolled_by=asked["rolled_by"],
            rolled_at=asked["rolled_at"],
            involves=asked["character"],
            action=asked["action"],
            outcome=asked["outcome"],
            from_seq=from_seq,
            before_seq=before_seq,
            earliest=asked["first_day"] and datetime.combine(asked["first_day"], time.min, self.time_zone),
            latest=asked["last_day"] and datetime.combine(asked["last_day"], time.max, self.time_zone),
        )

    def fill_choices(self) -> None:
        """Only a page that shows the form needs them."""
        characters = _searchable_characters(self.viewer)
        names = {"": "Anyone"} | {character.ref: _listed_name(character) for character in characters}
        choices = {
            "rolled_by": names,
            "rolled_at": names,
            "character": names,
            "action": {"": "Any"} | _action_names(self.viewer, characters),
            "outcome": {"": "Any"} | _OUTCOMES,
            "evening": {"": "All"} | {id: evening.name for id, evening in self._evenings.items()},
        }
        for name, options in choices.items():
            self.fields[name].widget.choices = list(options.items())


def _has_left_play(character: Character) -> bool:
    return character.archived or character.deleted_at is not None


def _listed_name(character: Character) -> str:
    return f"{character.name} (out of play)" if _has_left_play(character) else character.name


def _searchable_characters(viewer: Viewer) -> list[Character]:
    """A player is offered one who is out of play only if they have met: a GM may keep surprises in the archive."""
    characters = [character for character in viewer.campaign.characters.all() if sight_of(viewer, character)]
    if not viewer.is_gm:
        met = seen_in_log(viewer, [character.ref for character in characters if _has_left_play(character)])
        characters = [character for character in characters if character.ref in met or not _has_left_play(character)]
    return sorted(characters, key=lambda character: (_has_left_play(character), character.seat_id is None))


def _action_names(viewer: Viewer, characters: list[Character]) -> dict[str, str]:
    game, rules = viewer.campaign.game, viewer.campaign.rules
    sheets = [game.blank("Anyone", rules)]
    if game.has_library:
        sheets += [visible.sheet for visible in visible_characters(viewer, characters).values() if visible.known]
    names = {
        action.id: action.name for sheet in sheets for action in game.catalogue(sheet, rules).values() if action.rolls
    }
    return dict(sorted(names.items(), key=lambda item: folded(item[1])))
