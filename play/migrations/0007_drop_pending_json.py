from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("play", "0006_fill_pending_rollers")]

    operations = [
        migrations.RemoveField(model_name="pending", name="faces"),
        migrations.RemoveField(model_name="pending", name="waiting"),
    ]
