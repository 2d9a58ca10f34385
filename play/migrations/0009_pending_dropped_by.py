import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0008_search_index")]

    operations = [
        migrations.AddField(
            model_name="pending",
            name="dropped_by",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="play.entry"
            ),
        ),
    ]
