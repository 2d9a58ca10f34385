from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0002_remove_sheet_stamp")]

    operations = [
        migrations.RemoveIndex("Condition", "live_conditions"),
        migrations.RenameField("Condition", "stops", "suppression_count"),
        migrations.RenameModel("Condition", "StoredCondition"),
        migrations.AddIndex(
            "StoredCondition",
            models.Index(
                fields=["character"],
                condition=models.Q(suppression_count=0) & (models.Q(seconds=None) | models.Q(seconds__gt=0)),
                name="live_conditions",
            ),
        ),
    ]
