"""Undoing what an entry did to the stage."""

from uuid import UUID

from campaigns.models import Campaign
from characters.models import Character
from play.models import Entry, Participant, PreparedScene
from rules.errors import Refused
from rules.staging import Presence, StageChange

PRESENCE_COLUMNS = list(Presence.model_fields)


def set_staged(campaign: Campaign, scene_id: UUID | None) -> None:
    """A scene that has been deleted comes back."""
    scenes = PreparedScene.with_deleted.filter(campaign=campaign)
    scenes.filter(is_staged=True).update(is_staged=False)
    if scene_id:
        scenes.filter(pk=scene_id).update(is_staged=True, deleted_at=None)


def _refuse_if_overtaken(entry: Entry, change: StageChange) -> None:
    later = entry.campaign.entries.filter(seq__gt=entry.seq, undone=False, stage_change__isnull=False)
    for newer in later.order_by("-seq").only("campaign", "title", "actor", "cast", "stage_change"):
        since = StageChange.read(newer.stage_change)
        if change.changes_scene or since.changes_scene or change.characters & since.characters:
            who = f"{newer.cast[newer.actor]['name']}: " if newer.actor else ""
            raise Refused(f"The scene has changed since. Undo its later steps first, from “{who}{newer.title}” back.")


def _refuse_if_fighting(entry: Entry, change: StageChange) -> None:
    """An encounter that began afterwards would be left with people who are not there."""
    fighters = Participant.objects.filter(encounter=entry.campaign_id, position__isnull=False)
    arrivals = [each.character for each in change.presences if each.after.in_scene and not each.before.in_scene]
    if (fighters if change.changes_scene else fighters.filter(character__in=arrivals)).exists():
        raise Refused("An encounter has begun since. Undo it or end it first.")


def rewind_stage(entry: Entry) -> None:
    """Call it before the turn order is rewound. What the GM has since set by hand, such as who is hidden, is kept."""
    if not (entry.stage_change or entry.encounter_change):
        return
    change = StageChange.read(entry.stage_change or {})
    _refuse_if_overtaken(entry, change)
    if not entry.encounter_change:
        _refuse_if_fighting(entry, change)
    if change.changes_scene:
        set_staged(entry.campaign, change.ended)
    characters = entry.campaign.characters.in_bulk(change.characters)
    for each in change.presences:
        if character := characters.get(each.character):
            for column in PRESENCE_COLUMNS:
                if getattr(character, column) == getattr(each.after, column):
                    setattr(character, column, getattr(each.before, column))
    Character.objects.bulk_update(characters.values(), PRESENCE_COLUMNS, batch_size=500)
