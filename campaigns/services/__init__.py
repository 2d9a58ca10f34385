"""Every write to a campaign or its seats, each in one transaction."""

from campaigns.services.account_changes import FORGOTTEN
from campaigns.services.campaigns import (
    SettingsChangedElsewhere,
    campaign_create,
    campaign_delete,
    campaign_restore,
    campaign_update,
    link_reset,
    settings_change,
)
from campaigns.services.seat_links import (
    OWN_LINK_LIFE,
    hashed,
    seat_link,
    seat_link_create,
    seat_link_sign_in,
    seat_link_take_seat,
)
from campaigns.services.seat_requests import (
    seat_request_create,
    seat_request_grant,
    seat_request_turn_away,
    seats_to_ask_for,
)
from campaigns.services.seats import campaign_join, member_remove, member_set_role, seat_version
from campaigns.services.signals import (
    campaign_closing,
    campaign_reopening,
    seat_changed_hands,
    seat_emptying,
    seat_forgotten,
)

__all__ = [
    "FORGOTTEN",
    "OWN_LINK_LIFE",
    "SettingsChangedElsewhere",
    "campaign_closing",
    "campaign_create",
    "campaign_delete",
    "campaign_join",
    "campaign_reopening",
    "campaign_restore",
    "campaign_update",
    "hashed",
    "link_reset",
    "member_remove",
    "member_set_role",
    "seat_changed_hands",
    "seat_emptying",
    "seat_forgotten",
    "seat_link",
    "seat_link_create",
    "seat_link_sign_in",
    "seat_link_take_seat",
    "seat_request_create",
    "seat_request_grant",
    "seat_request_turn_away",
    "seat_version",
    "seats_to_ask_for",
    "settings_change",
]
