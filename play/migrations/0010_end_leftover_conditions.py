"""Ends what 0.1.0 let go on: powers whose holder had left play, and a lost first round after its encounter."""

from typing import Any

from django.db import migrations
from django.db.models import Q


def end_leftovers(apps: Any, schema_editor: object) -> None:
    conditions = apps.get_model("characters", "StoredCondition").objects
    in_force = conditions.filter(suppression_count=0, character__campaign__isnull=False)
    out_of_play = Q(character__archived=True) | Q(character__deleted_at__isnull=False)
    in_force.filter(out_of_play, kind="maintain").update(suppression_count=1)
    in_encounter = in_force.filter(kind="encounter").values("character")
    in_force.filter(kind="outpaced").exclude(character__in=in_encounter).update(suppression_count=1)


class Migration(migrations.Migration):
    dependencies = [("play", "0009_pending_dropped_by")]

    operations = [migrations.RunPython(end_leftovers)]
