"""What one viewer has seen of foes whose sheets are closed to them. It is read from their own cards alone."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, NamedTuple, get_args
from uuid import UUID

from django.core.cache import cache
from django.db.models import Case, Q, When

from campaigns.visibility import Sight, Viewer, Visibility
from characters.storage import without_secrets
from play.log.card_visibility import card_for
from play.log.entries import prefetch_for_cards
from play.log.search_index import OUTCOME, ROLLED_AT, facet, facets_for
from play.models import Entry, EntryQuerySet, Kind
from rules.conditions import DAY
from rules.errors import RulesError
from rules.results import Outcome, Result, Verdict
from rules.scenes import read_scene
from rules.sheets import Sheet
from rules.unknown_foes import UnknownFoes

MOST_ROLLS = 100  # the latest that count against one foe, among those that the viewer can see
_ROLLS_FOR_FOES, _MOST_FOES = 500, 40
_OUTCOME_IS_ON_CARD = Q(own_facets__has_any_keys=[facet(OUTCOME, outcome) for outcome in get_args(Outcome)])
Trials = Mapping[str, Sequence[Any]]  # by foe, oldest first


class _Seen(NamedTuple):
    """An entry, with the one thing about it that can change what it shows a viewer."""

    uuid: UUID
    revealed: bool


def _standing_rolls(viewer: Viewer, on_card: Q) -> EntryQuerySet:
    """Newest first. `on_card` picks among them by `own_facets`, those of the viewer's card."""
    rolls = Entry.objects.shown_to(viewer).filter(kind=Kind.ROLL, undone=False, overruled=False)
    # Postgres takes a bare test of JSON to be rare, and would sort the whole log in place of reading its end.
    is_picked = Case(When(on_card, then=True), default=False)
    return rolls.alias(own_facets=facets_for(viewer)).filter(is_picked).order_by("-seq")


def latest_foes(viewer: Viewer) -> dict[str, str]:
    """The names, by ref, of the last few whom the viewer saw rolled against while their sheets were closed."""
    names: dict[str, str] = {}
    rolls = _standing_rolls(viewer, _OUTCOME_IS_ON_CARD).exclude(targets=[])
    for targets, cast in rolls.values_list("targets", "cast")[:_ROLLS_FOR_FOES]:
        for ref in targets:
            if viewer.sight(cast[ref]["visibility"], cast[ref]["seat"]) < Sight.SHEET:
                names.setdefault(ref, cast[ref]["name"])
    return dict(islice(names.items(), _MOST_FOES))


def _latest_rolls(viewer: Viewer, refs: Collection[str]) -> dict[str, list[_Seen]]:
    """Those whose outcome the viewer has, newest first. No other entry can take the place of one."""
    latest: dict[str, list[_Seen]] = {}
    while wanted := [ref for ref in refs if ref not in latest]:
        on_card = _OUTCOME_IS_ON_CARD & Q(own_facets__has_any_keys=[facet(ROLLED_AT, ref) for ref in wanted])
        entries = _standing_rolls(viewer, on_card | Q(facets__isnull=True)).filter(targets__overlap=wanted)
        limit = MOST_ROLLS * len(wanted)
        rows, found = entries.values_list("uuid", "revealed", "targets")[:limit], defaultdict(list)
        for uuid, revealed, targets in rows:
            for ref in targets:
                found[ref].append(_Seen(uuid, revealed))
        # Where some foes have filled the query, it is asked again for the others.
        is_whole = len(rows) < limit
        latest |= {ref: found[ref][:MOST_ROLLS] for ref in wanted if is_whole or len(found[ref]) >= MOST_ROLLS}
    return latest


def _as_seen_then(viewer: Viewer, entry: Entry, target: Sheet, actor: Sheet) -> Sheet:
    def was_in_sight(ref: str) -> bool:
        role = entry.cast.get(ref, {"visibility": Visibility.HIDDEN, "seat": None})
        return viewer.sight(role["visibility"], role["seat"]) > Sight.NOTHING

    driver = target.driver if target.driver and was_in_sight(target.driver.ref) else None
    outside = without_secrets(target) if was_in_sight(target.ref) else target.with_conditions(())
    stand_in: Sheet = viewer.campaign.game.stand_in(outside.but(driver=driver and without_secrets(driver)), actor)
    return stand_in


def _trials_in(viewer: Viewer, entry: Entry) -> Mapping[str, Any]:
    """The card gives the dice and the outcome. The scene gives only what was tried, and how the targets looked."""
    card = card_for(entry, viewer)
    if not (card and card.outcome and entry.scene):
        return {}
    verdicts = tuple(Verdict(target.ref, target.outcome) for target in card.target_outcomes if target.outcome)
    try:
        scene = read_scene(entry.scene).stage()
        scene = replace(scene, targets=tuple(_as_seen_then(viewer, entry, each, scene.actor) for each in scene.targets))
        plan = scene.action.plan(scene)
    except RulesError:  # it was rolled under rules that have since changed
        return {}
    return viewer.campaign.game.unknown_foes.trials(plan, Result(card.outcome, card.lines, verdicts))


def _read(viewer: Viewer, refs: Collection[str]) -> Trials:
    """Planning a roll again is slow, so what each one showed this viewer is cached, by foe."""
    latest = _latest_rolls(viewer, refs)
    keys = {ref: f"trials:{viewer.member and viewer.member.pk}:{viewer.is_gm}:{ref}" for ref in refs}
    cached = cache.get_many(keys[ref] for ref in refs if latest[ref])
    trials: dict[str, dict[_Seen, Any]] = {ref: cached.get(keys[ref], {}) for ref in refs}
    unread = {ref: set(latest[ref]) - trials[ref].keys() for ref in refs}
    if uuids := {seen.uuid for rolls in unread.values() for seen in rolls}:
        entries = prefetch_for_cards(Entry.objects.filter(uuid__in=uuids))
        shown = {entry.uuid: _trials_in(viewer, entry) for entry in entries}
        for ref in filter(unread.get, refs):
            trials[ref] |= {seen: shown.get(seen.uuid, {}).get(ref) for seen in unread[ref]}
            cache.set(keys[ref], {seen: trials[ref][seen] for seen in latest[ref]}, DAY)
    return {ref: [trial for seen in reversed(latest[ref]) if (trial := trials[ref][seen])] for ref in refs}


@dataclass
class Evidence:
    """It reads nothing until it is asked, and then reads for all the `likely` foes at once."""

    viewer: Viewer
    likely: Collection[str] = ()
    _trials: dict[str, Sequence[Any]] = field(default_factory=dict)

    @property
    def foes(self) -> UnknownFoes[Any, Any, Any]:
        return self.viewer.campaign.game.unknown_foes

    def against(self, refs: Collection[str]) -> Trials:
        if any(ref not in self._trials for ref in refs):
            self._trials |= _read(self.viewer, {*refs, *self.likely} - self._trials.keys())
        return {ref: self._trials[ref] for ref in refs}

    def worked_out(self, refs: Collection[str]) -> dict[str, list[str]]:
        """Sentences such as "Psi Energy: difficulty 5 or more", for each of these foes that there are any about."""
        trials, rules = self.against(refs), self.viewer.campaign.rules
        return {ref: sentences for ref in refs if (sentences := self.foes.worked_out(trials[ref], rules))}
