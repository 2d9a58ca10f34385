"""Entries that exist already get no facets, which marks them for the server to index in the background."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0007_drop_pending_json")]

    operations = [
        migrations.AddField("entry", "facets", models.JSONField(null=True)),
        migrations.AddField("entry", "player_words", models.JSONField(default=dict)),
        migrations.AddField("entry", "player_facets", models.JSONField(default=dict)),
        migrations.AddIndex(
            "entry",
            models.Index(fields=["campaign", "seq"], condition=models.Q(facets__isnull=True), name="entries_to_index"),
        ),
    ]
