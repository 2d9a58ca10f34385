"""Usernames that differ only in case or accents are now one name. Those that exist already are numbered, and all stay."""

from collections import Counter

from django.apps.registry import Apps
from django.contrib.postgres.fields import ArrayField
from django.db import migrations, models

from rules.values import folded


def fold_usernames(apps: Apps, schema_editor: object) -> None:
    model = apps.get_model("accounts", "User")
    users = list(model.objects.order_by("pk").only("username"))
    earlier: Counter[str] = Counter()
    for user in users:
        user.folded_username = folded(user.username)
        user.namesake_number = earlier[user.folded_username]
        earlier[user.folded_username] += 1
    model.objects.bulk_update(users, ["folded_username", "namesake_number"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_stock_sign_in_backend")]

    operations = [
        migrations.AddField(
            "user", "folded_username", models.TextField(default="", editable=False), preserve_default=False
        ),
        migrations.AddField("user", "namesake_number", models.PositiveIntegerField(default=0, editable=False)),
        migrations.AddField("user", "guest_session_hash", models.CharField(default="", editable=False, max_length=64)),
        migrations.AddField(
            "user", "known_addresses", ArrayField(models.CharField(max_length=64), default=list, editable=False)
        ),
        migrations.RunPython(fold_usernames, migrations.RunPython.noop),
        migrations.AddConstraint(
            "user",
            models.UniqueConstraint(fields=("folded_username", "namesake_number"), name="username_in_any_spelling"),
        ),
    ]
