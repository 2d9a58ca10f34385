"""Turns the id arrays and the UUIDs in text of 0.1.0 into rows. Ids of characters that have been cleared away are left."""

from typing import Any

from django.db import migrations

# Set-based, as a log can hold millions of effects and the ORM has no INSERT … SELECT.
EFFECTS = """
    UPDATE play_storedeffect SET
        starts_or_stops = cardinality(started) + cardinality(stopped) > 0,
        character_id = (SELECT id FROM characters_character WHERE id = target::uuid);

    INSERT INTO play_conditionchange (effect_id, condition_id, verb)
    SELECT effect.id, touched.id, verb
    FROM play_storedeffect effect,
        LATERAL (VALUES ('started', started), ('stopped', stopped), ('aged', aged)) lists (verb, ids),
        unnest(ids) WITH ORDINALITY touched (id, position)
    WHERE touched.id IN (SELECT id FROM characters_storedcondition)
    ORDER BY effect.id, position;

    INSERT INTO play_statuschange (entry_id, effect_id, status_before)
    SELECT entry.id, effect.id, earlier.value
    FROM play_entry entry, jsonb_each_text(entry.undoing -> 'effects') earlier, play_storedeffect effect
    WHERE entry.kind = 'ruling' AND NOT entry.undone AND effect.id = earlier.key::bigint
    ORDER BY entry.id, effect.id;

    UPDATE play_entry entry SET concerns_id = concerned.id
    FROM characters_character concerned
    WHERE concerned.id = (entry.undoing -> 'concerns' ->> 0)::uuid;
"""


def _acted(order: list[str], turn: str) -> list[str]:
    return sorted(order[: order.index(turn) + 1]) if turn in order else []


def _with_acted(state: dict[str, Any] | None) -> dict[str, Any] | None:
    return state | {"acted": _acted(state["order"], state["turn"])} if state else None


def fill_encounters(apps: Any, schema_editor: object) -> None:
    characters, participants = apps.get_model("characters", "Character"), apps.get_model("play", "Participant")
    for encounter in apps.get_model("play", "Encounter").objects.all():
        existing = {str(id) for id in characters.objects.filter(pk__in=encounter.order).values_list("pk", flat=True)}
        acted = _acted(encounter.order, encounter.turn_ref)
        participants.objects.bulk_create(
            participants(encounter=encounter, character_id=ref, position=position, has_acted=ref in acted)
            for position, ref in enumerate(encounter.order)
            if ref in existing
        )
        if encounter.turn_ref in existing:
            encounter.turn_id = encounter.turn_ref
            encounter.save()
    for entry in (
        apps.get_model("play", "Entry").objects.filter(undoing__has_key="encounter").only("undoing").iterator()
    ):
        entry.encounter_change = {when: _with_acted(state) for when, state in entry.undoing["encounter"].items()}
        entry.save(update_fields=["encounter_change"])


class Migration(migrations.Migration):
    dependencies = [("play", "0002_foreign_keys_for_undo")]

    operations = [migrations.RunSQL(EFFECTS), migrations.RunPython(fill_encounters)]
