import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import campaigns.models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="LostSeat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "how",
                    models.CharField(
                        choices=[
                            ("left", "Left"),
                            ("removed", "Removed"),
                            ("moved", "Moved"),
                            ("signed-in", "Signed In"),
                        ],
                        max_length=10,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SeatRequest",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("code", models.CharField(default=campaigns.models.new_request_code, max_length=4)),
                ("turned_away", models.BooleanField(default=False)),
                ("expires_at", models.DateTimeField()),
            ],
            options={
                "ordering": ["expires_at"],
            },
        ),
        migrations.AddConstraint(
            model_name="campaign",
            constraint=models.CheckConstraint(
                condition=models.Q(("game_id__in", ["silhouette", "psi-morphs"])), name="known_campaign_game"
            ),
        ),
        migrations.AddConstraint(
            model_name="campaign",
            constraint=models.CheckConstraint(
                condition=models.Q(("harm__in", ["players-accept", "at-once", "all-wait"])), name="known_harm_timing"
            ),
        ),
        migrations.AddField(
            model_name="lostseat",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
            ),
        ),
        migrations.AddField(
            model_name="lostseat",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="lost_seats", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="seatrequest",
            name="member",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="requests", to="campaigns.member"
            ),
        ),
        migrations.AddField(
            model_name="seatrequest",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="seat_requests", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddConstraint(
            model_name="lostseat",
            constraint=models.UniqueConstraint(fields=("campaign", "user"), name="one_lost_seat_each"),
        ),
        migrations.AddConstraint(
            model_name="lostseat",
            constraint=models.CheckConstraint(
                condition=models.Q(("how__in", ["left", "removed", "moved", "signed-in"])),
                name="known_way_to_lose_a_seat",
            ),
        ),
    ]
