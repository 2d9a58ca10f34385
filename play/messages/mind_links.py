"""The mind links that are open at a table. They are read from the powers maintained, and store nothing."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.models import Campaign, Member
from campaigns.visibility import Sight, Viewer
from characters.access import sight_of
from characters.models import Character
from characters.roster import in_play
from play.log.card_visibility import card_for
from play.log.entries import cast_snapshot, prefetch_for_cards
from play.messages.link_members import LinkMembers
from play.models import ConditionChange, ConditionVerb, Entry, Kind
from rules.sheets import Sheet
from rules.silhouette.mind_links import linked_minds, links_among


@dataclass(frozen=True)
class MindLink:
    minds: tuple[Character, ...]  # the telepath first

    def voices_of(self, viewer: Viewer) -> list[Character]:
        """Those in it that the viewer can speak as. A GM's are the NPCs, and then the rest."""
        own = [mind for mind in self.minds if sight_of(viewer, mind) == Sight.ALL]
        return sorted(own, key=lambda mind: mind.seat_id is not None)

    def members_for(self, viewer: Viewer) -> LinkMembers:
        return LinkMembers(viewer, [mind.ref for mind in self.minds], cast_snapshot(self.minds))


def _rolls_that_started(condition_ids: list[int]) -> list[Entry]:
    starts = ConditionChange.objects.filter(condition__in=condition_ids, verb=ConditionVerb.STARTED)
    entries = prefetch_for_cards(Entry.objects.light().filter(pk__in=starts.values("effect__entry")).order_by("seq"))
    return [entry.about if entry.kind == Kind.OVERRULE and entry.about else entry for entry in entries]


def _minds_reached_by(roll: Entry, campaign: Campaign) -> list[str]:
    card = card_for(roll, Viewer(campaign, Member(is_gm=True)))
    targets = card.as_it_stands().target_outcomes if card else ()
    return linked_minds(roll.actor, {target.ref: target.outcome for target in targets})


def open_links(campaign: Campaign, power_holders: Iterable[tuple[Character, Sheet]]) -> list[MindLink]:
    """Oldest first."""
    maintained = [link.id for _, sheet in power_holders for link in links_among(sheet.conditions)]
    if not maintained:
        return []
    groups = [_minds_reached_by(roll, campaign) for roll in _rolls_that_started(maintained)]
    characters = {each.ref: each for each in in_play(campaign, {ref for refs in groups for ref in refs})}
    links = (MindLink(tuple(characters[ref] for ref in refs if ref in characters)) for refs in groups)
    return [link for link in links if len(link.minds) > 1]
