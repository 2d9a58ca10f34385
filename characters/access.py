"""Loading a character and checking access in one step."""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.access import get_member_viewer, get_page_viewer
from campaigns.changes import locked
from campaigns.visibility import Sight, Viewer
from characters.models import Character
from characters.storage import load_one, without_secrets
from rules.compulsions import without_compulsions
from rules.sheets import HouseRules, Sheet, parts


def sight_of(viewer: Viewer, character: Character) -> Sight:
    return viewer.sight(character.visibility, character.seat_id)


def plays(viewer: Viewer, ref: str) -> bool:
    """Whether they are its player or a GM."""
    character = viewer.campaign.characters.filter(pk=ref).first()
    return character is not None and sight_of(viewer, character) == Sight.ALL


@dataclass(frozen=True)
class CharacterAccess:
    """A character in one person's hands. With no viewer, it is in no campaign and they own it."""

    character: Character
    viewer: Viewer | None = None

    @property
    def sight(self) -> Sight:
        return sight_of(self.viewer, self.character) if self.viewer else Sight.ALL

    @property
    def is_gm(self) -> bool:
        return self.viewer is not None and self.viewer.is_gm

    @property
    def can_reopen(self) -> bool:
        return self.viewer is None or self.viewer.is_gm

    @property
    def may_edit(self) -> bool:
        return self.sight == Sight.ALL and (self.viewer is None or self.viewer.can_act)

    @cached_property
    def unredacted_sheet(self) -> Sheet:
        return load_one(self.character)

    @cached_property
    def sheet(self) -> Sheet:
        sheet = without_compulsions(self.unredacted_sheet)
        return sheet if self.sight == Sight.ALL else without_secrets(sheet)

    @cached_property
    def rules(self) -> HouseRules:
        rules: HouseRules = self.viewer.campaign.rules if self.viewer else self.character.game.rules_for(self.sheet)
        return rules

    def why_locked(self, path: str) -> str:
        game, group = self.character.game, parts(path)[0]
        if self.is_gm or group in game.descriptive:
            return ""
        if self.character.ready:
            return (
                "This sheet is in play, so changes cost XP or need the GM."
                if self.viewer
                else "Reopen the sheet first."
            )
        return "The GM sets this." if self.viewer and group in game.gm_fields else ""

    def locked(self) -> "CharacterAccess":
        """Holds the character until the transaction ends, and returns it as it now stands."""
        viewer = locked(self.viewer) if self.viewer else None
        fresh = get_object_or_404(Character.objects.select_for_update(no_key=True), pk=self.character.pk)
        if viewer:
            fresh.campaign = viewer.campaign
        access = CharacterAccess(fresh, viewer)
        if not access.may_edit:
            raise PermissionDenied("This character is no longer yours.")
        return access


def get_readable_character(request: HttpRequest, character_id: UUID, *, deleted: bool = False) -> CharacterAccess:
    character = get_object_or_404(Character, pk=character_id, deleted_at__isnull=not deleted)
    if character.campaign_id is None:
        if character.owner_id != request.user.pk:
            raise Http404
        return CharacterAccess(character)
    get_viewer = get_member_viewer if request.method == "POST" else get_page_viewer
    access = CharacterAccess(character, get_viewer(request, character.campaign_id))
    if access.sight < (Sight.ALL if character.archived or deleted else Sight.OUTSIDE):
        raise Http404
    return access


def get_editable_character(request: HttpRequest, character_id: UUID, *, deleted: bool = False) -> CharacterAccess:
    access = get_readable_character(request, character_id, deleted=deleted)
    if not access.may_edit:
        raise PermissionDenied("Only its player and the GM can do that.")
    return access


def get_character_for_gm(request: HttpRequest, character_id: UUID) -> CharacterAccess:
    access = get_editable_character(request, character_id)
    if not access.is_gm:
        raise PermissionDenied("Only a GM can do that.")
    return access
