"""Turns the JSON of 0.1.0's waiting rolls into rows. A roll that waits only for characters who have left play goes."""

from typing import Any

from django.db import migrations


def fill_rollers(apps: Any, schema_editor: object) -> None:
    characters, rollers = apps.get_model("characters", "Character"), apps.get_model("play", "PendingRoller")
    for pending in apps.get_model("play", "Pending").objects.all():
        refs = list(pending.faces | pending.waiting)
        in_play = characters.objects.filter(pk__in=refs, campaign=pending.campaign_id, archived=False, deleted_at=None)
        present = {str(pk) for pk in in_play.values_list("pk", flat=True)}
        if present.isdisjoint(pending.waiting):
            pending.delete()
            continue
        for ref in refs:
            if ref in present:
                dice_count, dice_sides = pending.waiting.get(ref) or (None, None)
                rollers.objects.create(
                    pending=pending,
                    character_id=ref,
                    dice_count=dice_count,
                    dice_sides=dice_sides,
                    has_answered=ref not in pending.waiting,
                    faces=pending.faces.get(ref, []),
                )


class Migration(migrations.Migration):
    dependencies = [("play", "0005_pending_rollers")]

    operations = [migrations.RunPython(fill_rollers)]
