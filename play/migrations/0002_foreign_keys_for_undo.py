"""Adds the tables and columns that 0003 fills."""

from django.db import migrations, models

STATUSES = [("applied", "Applied"), ("waiting", "Waiting"), ("held", "Held"), ("reversed", "Reversed")]


def _id() -> tuple[str, "models.BigAutoField[int, int]"]:
    return "id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")


class Migration(migrations.Migration):
    dependencies = [("play", "0001_initial"), ("characters", "0003_stored_condition")]

    operations = [
        migrations.RenameModel("Effect", "StoredEffect"),
        migrations.RenameField("Encounter", "turn", "turn_ref"),
        migrations.AddField(
            "Encounter", "turn", models.ForeignKey("characters.character", models.SET_NULL, null=True, related_name="+")
        ),
        migrations.AddField(
            "Entry",
            "concerns",
            models.ForeignKey("characters.character", models.SET_NULL, null=True, related_name="+", db_index=False),
        ),
        migrations.AddField("Entry", "encounter_change", models.JSONField(null=True)),
        migrations.AddField(
            "StoredEffect",
            "character",
            models.ForeignKey("characters.character", models.SET_NULL, null=True, related_name="+"),
        ),
        migrations.AddField("StoredEffect", "starts_or_stops", models.BooleanField(default=False)),
        migrations.CreateModel(
            "StatusChange",
            [
                _id(),
                ("entry", models.ForeignKey("play.entry", models.CASCADE, related_name="status_changes")),
                ("effect", models.ForeignKey("play.storedeffect", models.CASCADE, related_name="status_changes")),
                ("status_before", models.CharField(max_length=10, choices=STATUSES)),
            ],
            {"ordering": ["id"]},
        ),
        migrations.CreateModel(
            "ConditionChange",
            [
                _id(),
                ("effect", models.ForeignKey("play.storedeffect", models.CASCADE, related_name="condition_changes")),
                ("condition", models.ForeignKey("characters.storedcondition", models.CASCADE, related_name="changes")),
                (
                    "verb",
                    models.CharField(
                        max_length=10, choices=[("started", "Started"), ("stopped", "Stopped"), ("aged", "Aged")]
                    ),
                ),
            ],
            {"ordering": ["id"]},
        ),
        migrations.CreateModel(
            "Participant",
            [
                _id(),
                (
                    "encounter",
                    models.ForeignKey("play.encounter", models.CASCADE, related_name="participants", db_index=False),
                ),
                ("character", models.ForeignKey("characters.character", models.CASCADE, related_name="+")),
                ("position", models.PositiveSmallIntegerField(null=True)),
                ("has_acted", models.BooleanField(default=False)),
            ],
            {"ordering": ["position"]},
        ),
    ]
