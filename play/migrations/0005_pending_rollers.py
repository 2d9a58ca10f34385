import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0001_initial"), ("play", "0004_drop_id_arrays")]

    operations = [
        migrations.CreateModel(
            name="PendingRoller",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("dice_count", models.PositiveIntegerField(null=True)),
                ("dice_sides", models.PositiveIntegerField(null=True)),
                ("has_answered", models.BooleanField(default=False)),
                (
                    "faces",
                    django.contrib.postgres.fields.ArrayField(base_field=models.PositiveIntegerField(), default=list),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="characters.character"
                    ),
                ),
                (
                    "pending",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rollers",
                        to="play.pending",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [models.UniqueConstraint(fields=("pending", "character"), name="pending_roller_once")],
            },
        ),
    ]
