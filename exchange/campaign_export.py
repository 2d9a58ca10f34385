"""A whole campaign to a file."""

import json
from base64 import b64encode
from itertools import count
from typing import Any
from uuid import UUID

from django.db import connection, transaction

from campaigns.models import Campaign, Member
from characters.models import Portrait, StoredCondition
from characters.storage import CONDITION_COLUMNS, load
from exchange.campaign_file import (
    CHARACTER,
    EFFECT,
    ENTRY,
    MEMBER,
    PENDING,
    SETTINGS,
    TOUCHED,
    renamed,
    take,
)
from exchange.formats import CAMPAIGN_VERSION
from play.models import Entry
from play.turn_order import load_turn_order
from rules.games import write_sheet


def _encounter(state: dict[str, Any] | None) -> dict[str, Any] | None:
    return {name: state[name] for name in ("order", "round", "turn")} if state else None


def _undoing(entry: Entry, effect_at: dict[int, int]) -> dict[str, Any]:
    undoing: dict[str, Any] = {}
    if entry.concerns_id:
        undoing["concerns"] = [entry.concerns_id]
    if replaced := entry.replaced_effects.all():
        undoing["effects"] = {effect_at[effect.pk]: effect.status_before for effect in replaced}
    if entry.encounter_change:
        undoing["encounter"] = {when: _encounter(state) for when, state in entry.encounter_change.items()}
    return undoing


def _contents(campaign: Campaign, gm: Member) -> dict[str, Any]:
    characters = list(campaign.characters.all())
    sheets = load(characters)
    portraits = dict(Portrait.objects.filter(character__campaign=campaign).values_list("character", "webp"))
    conditions = list(StoredCondition.objects.filter(character__campaign=campaign))
    entries = list(campaign.entries.order_by("seq").prefetch_related("effects__condition_changes", "replaced_effects"))
    condition_at = {row.pk: n for n, row in enumerate(conditions)}
    entry_at = {row.pk: n for n, row in enumerate(entries)}
    effect_at = {row.pk: n for n, row in enumerate(effect for entry in entries for effect in entry.effects.all())}
    return {
        "format": "psiweb-campaign",
        "version": CAMPAIGN_VERSION,
        "game": campaign.game_id,
        **take(campaign, SETTINGS),
        "gm": gm.pk,
        "members": [take(member, MEMBER) for member in campaign.members.order_by("joined_at")],
        "characters": [
            {
                "id": row.pk,
                "sheet": write_sheet(sheets[row.ref].with_conditions(()).but(ref="", driver=None)),
                "seat": row.seat_id,
                "driver": row.driver_id,
                **take(row, CHARACTER),
                "portrait": b64encode(portraits[row.pk]).decode() if row.pk in portraits else None,
            }
            for row in characters
        ],
        "conditions": [
            {
                "character": row.character_id,
                "condition": take(row, set(CONDITION_COLUMNS) - {"seconds"}),
                "seconds": row.seconds,
                "stops": row.suppression_count,
                "anchor": condition_at.get(row.anchor_id or 0),
            }
            for row in conditions
        ],
        "inventions": [
            {"seat": row.seat_id, **take(row, ("shared", "family", "definition"))} for row in campaign.inventions.all()
        ],
        "encounter": _encounter(turn_order.model_dump() if (turn_order := load_turn_order(campaign)) else None),
        "entries": [
            {
                **take(row, (*ENTRY, "result")),
                "author": row.author_id,
                "about": entry_at.get(row.about_id or 0),
                "undoing": _undoing(row, effect_at),
                "effects": [
                    take(effect, EFFECT)
                    | {
                        name: [condition_at[c.condition_id] for c in effect.condition_changes.all() if c.verb == name]
                        for name in TOUCHED
                    }
                    for effect in row.effects.all()
                ],
            }
            for row in entries
        ],
        "pending": [
            {"author": row.author_id, "call": entry_at.get(row.call_id or 0), **take(row, PENDING)}
            for row in campaign.pending.all()
        ],
    }


def export_campaign(gm: Member) -> str:
    """One moment of the campaign. Its ids are numbered, so that the same campaign always gives the same file."""
    outermost = not connection.in_atomic_block
    with transaction.atomic():
        if outermost:
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        data = _contents(Campaign.objects.get(pk=gm.campaign_id), gm)
    ids, numbers = [row["id"] for row in (*data["members"], *data["characters"])], count(1)
    text = renamed(json.dumps(data, default=str), ids, lambda: UUID(int=next(numbers)))
    return json.dumps(json.loads(text), ensure_ascii=False, sort_keys=True)
