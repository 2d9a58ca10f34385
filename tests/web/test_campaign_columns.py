"""Every column is either in a campaign's file or is left out of it on purpose.

If this fails for a new column, add it to its record in exchange/campaign_files/, or name it below with the reason.
"""

import pytest
from django.apps import apps

from exchange.campaign_files.columns import CAMPAIGN_COLUMNS, CAST_COLUMNS, PLACE_COLUMNS, SCENE_COLUMNS
from exchange.campaign_files.log_records import EffectRecord, EntryRecord, PendingRecord
from exchange.campaign_files.records import (
    CharacterRecord,
    ConditionRecord,
    DossierNoteRecord,
    HandoutPictureRecord,
    InventionRecord,
    JournalNoteRecord,
    MemberRecord,
    RecapRecord,
    SittingRecord,
)

NOT_A_CAMPAIGNS = {
    "accounts.User": "a file holds no accounts",
    "accounts.Allowance": "rate limits belong to the server",
    "campaigns.SeatLink": "a secret, for this server only",
    "campaigns.SeatRequest": "it is an account's, and lasts minutes",
    "campaigns.LostSeat": "it is an account's",
    "characters.Removal": "it backs the builder's Undo, and is no part of the sheet",
    "exchange.Webhook": "a secret, for this server only",
    "exchange.Token": "a secret, for this server only",
    "exchange.ImportJob": "it is an account's",
    "psiweb.Press": "it guards against a repeated request",
}

# Those that a record holds under their own name, and then those that it holds in another shape.
IN_THE_FILE = {
    "campaigns.Campaign": (CAMPAIGN_COLUMNS, "game_id"),
    "campaigns.Member": (MemberRecord.model_fields, ""),
    "characters.Character": (CharacterRecord.model_fields, "game_id name kind notes private_notes"),
    "characters.Secret": ((), "character layer text"),
    "characters.Portrait": ((), "character webp"),
    "characters.StoredCondition": (ConditionRecord.model_fields, ""),
    "characters.Invention": (InventionRecord.model_fields, ""),
    "play.PreparedScene": (SCENE_COLUMNS, ""),
    "play.Place": (PLACE_COLUMNS, "scene"),
    "play.CastMember": (CAST_COLUMNS, "scene character place"),
    "play.Entry": (EntryRecord.model_fields, "seq"),
    "play.StoredEffect": (EffectRecord.model_fields, "entry character"),
    "play.HandoutPicture": (HandoutPictureRecord.model_fields, ""),
    "play.DossierNote": (DossierNoteRecord.model_fields, ""),
    "play.StatusChange": ((), "entry effect status_before"),
    "play.ConditionChange": ((), "effect condition verb"),
    "play.Encounter": ((), "round turn"),
    "play.Participant": ((), "encounter character position has_acted initiative group shares_turn cuts_in"),
    "play.Pending": (PendingRecord.model_fields, ""),
    "play.Recap": (RecapRecord.model_fields, ""),
    "play.JournalNote": (JournalNoteRecord.model_fields, ""),
    "play.Sitting": (SittingRecord.model_fields, ""),
    "play.PendingRoller": ((), "pending character dice_count dice_sides has_answered faces threat defence"),
    # The rest are in a character's sheet.
    "characters.SilhouetteStats": (
        (),
        "character style budget AGI APP BLD CRE FIT INF KNO PER PSY WIL emergency_dice armor size protections boosters",
    ),
    "characters.Skill": ((), "character skill_id name field attribute level complexity"),
    "characters.Specialization": ((), "skill name"),
    "characters.Trait": ((), "character trait_id name points rating skills note number"),
    "characters.Purchase": ((), "character label xp cp sp before after refunded"),
    "characters.StoredItem": (
        (),
        "character kind item_id name quantity note"
        " skill multiplier base_range_m shots accuracy rate_of_fire shock armor penalty worn",
    ),
    "characters.MorphStats": (
        (),
        "character level max_hp sources science_types defenses attributes inner_strength pools "
        "science_names descriptions",
    ),
    "characters.Ability": ((), "character family ability_id definition"),
}

NEW, WORKED_OUT, ORDER_ONLY = "an import makes a new one", "an import works it out", "the file keeps only the order"
LEFT_OUT = {
    "campaigns.Campaign": {
        "invite_token": NEW,
        "spectator_token": "a secret, for this server only",
        "is_demo": "an imported campaign is kept",
        "log_length": WORKED_OUT,
        "created_at": NEW,
        "deleted_at": "an imported campaign is in use",
    },
    "campaigns.Member": {"user": "a file holds no accounts", "present_until": "nobody is there yet"},
    "characters.Character": {"owner": "one in a campaign has none", "portrait_stamp": NEW},
    "characters.StoredCondition": {"landed_at": ORDER_ONLY},
    "characters.StoredItem": {"position": ORDER_ONLY},
    "characters.Invention": {"owner": "one in a campaign has none", "created_at": ORDER_ONLY},
    "play.PreparedScene": {"order": ORDER_ONLY, "came_with_demo": "an imported campaign is kept"},
    "play.Place": {"order": ORDER_ONLY},
    "play.Entry": {
        "uuid": NEW,
        "key": "it guards against a repeated request",
        **dict.fromkeys(["for_all", "witnesses", "words", "facets", "player_words", "player_facets"], WORKED_OUT),
    },
    "play.HandoutPicture": {"preview": WORKED_OUT},
    "play.StoredEffect": {"starts_or_stops": WORKED_OUT},
    "play.Pending": {"key": "it guards against a repeated request", "created_at": ORDER_ONLY},
}

MODELS = [model for model in apps.get_models() if not model.__module__.startswith("django.")]


@pytest.mark.parametrize("model", MODELS, ids=lambda model: model._meta.label)
def test_every_column_is_in_the_file_or_left_out_on_purpose(model):
    label = model._meta.label
    assert (label in IN_THE_FILE) != (label in NOT_A_CAMPAIGNS)
    if label in IN_THE_FILE:
        same_name, reshaped = IN_THE_FILE[label]
        columns = {field.name for field in model._meta.concrete_fields}
        named_here = {*reshaped.split(), *LEFT_OUT.get(label, ())}
        assert columns - {"id", "campaign", *same_name} == named_here
