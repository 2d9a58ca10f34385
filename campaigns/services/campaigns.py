"""Making a campaign, changing its settings and its links, and deleting it."""

from collections.abc import Mapping
from typing import Any, Literal

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from campaigns.changes import announce, lock
from campaigns.models import Campaign, Member, new_token
from campaigns.services.signals import campaign_closing, campaign_reopening
from rules.errors import Refused


@transaction.atomic
def campaign_create(*, user: User, name: str, game_id: str, gm_name: str, is_demo: bool = False) -> Member:
    campaign = Campaign.objects.create(name=name, game_id=game_id, is_demo=is_demo)
    return Member.objects.create(campaign=campaign, user=user, name=gm_name, is_gm=True)


@transaction.atomic
def campaign_update(*, campaign: Campaign, **values: Any) -> None:
    Campaign.objects.filter(pk=campaign.pk).update(**values)
    announce(campaign.pk, "table")


@transaction.atomic
def campaign_delete(*, campaign: Campaign) -> None:
    if not lock(campaign.pk).deleted_at:
        campaign_update(campaign=campaign, deleted_at=timezone.now())
        campaign_closing.send(Campaign, campaign=lock(campaign.pk))


@transaction.atomic
def campaign_restore(*, campaign: Campaign) -> None:
    campaign = lock(campaign.pk)
    if campaign.deleted_at:
        campaign_reopening.send(Campaign, campaign=campaign)
        campaign_update(campaign=campaign, deleted_at=None)


class SettingsChangedElsewhere(Refused):
    def __init__(self, current: Mapping[str, object]) -> None:
        super().__init__("Not saved: some of this was changed elsewhere.")
        self.current = current


@transaction.atomic
def settings_change(*, campaign: Campaign, changes: Mapping[str, object], seen: Mapping[str, object]) -> None:
    """Saves nothing if that would replace a value other than the one in `seen`."""
    campaign = lock(campaign.pk)
    current = {name: getattr(campaign, name) for name in changes.keys() & seen.keys()}
    if unseen := {name: value for name, value in current.items() if value not in (seen[name], changes[name])}:
        raise SettingsChangedElsewhere(unseen)
    if changes:
        campaign_update(campaign=campaign, **changes)


@transaction.atomic
def link_reset(*, campaign: Campaign, link: Literal["invite", "spectator"], on: bool, seen: str | None) -> None:
    """`seen` is the token that the GM's page showed, and is empty if the link was off."""
    column = f"{link}_token"
    token = getattr(lock(campaign.pk), column) or ""
    if seen is not None and seen != token and (on or token):
        raise Refused(f"Nothing was done: the {link} link was changed elsewhere. This page shows it as it is now.")
    campaign_update(campaign=campaign, **{column: new_token() if on else None})
