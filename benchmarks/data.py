"""Large data, made quickly."""

from django.db import connection

from campaigns.models import Campaign
from play.models import Entry, StoredEffect


def _columns(model: type[Entry] | type[StoredEffect], *but: str) -> str:
    return ", ".join(f'"{field.column}"' for field in model._meta.concrete_fields if field.column not in ("id", *but))


def lengthen_log(newest: Entry, length: int) -> None:
    """Repeats the newest entry, with its effects, until its log is this long."""
    entry, effect = _columns(Entry, "uuid", "seq", "key"), _columns(StoredEffect, "entry_id")
    with connection.cursor() as cursor:
        cursor.execute(
            f"""
            WITH added AS (
                INSERT INTO play_entry (uuid, seq, key, {entry})
                SELECT gen_random_uuid(), n, md5(n::text), {entry}
                FROM play_entry, generate_series(seq + 1, %(length)s) n
                WHERE id = %(id)s RETURNING id AS added_id
            )
            INSERT INTO play_storedeffect (entry_id, {effect})
            SELECT added_id, {effect} FROM added, play_storedeffect WHERE entry_id = %(id)s
            """,
            {"id": newest.pk, "length": length},
        )
    Campaign.objects.filter(pk=newest.campaign_id).update(log_length=length)
