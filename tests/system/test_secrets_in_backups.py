"""Everything that a table keeps secret, through `psiweb backup` and `psiweb restore`."""

from django.conf import settings
from django.db import connection

from play.models import DossierNote, HandoutPicture, JournalNote, Recap
from tests.files import exported
from tests.secretive import holdings, keep_secrets
from tests.server import psiweb
from tests.table import Table


def test_after_a_restore_everyone_has_exactly_what_they_had(transactional_db, database_url, dice, folder):
    table = keep_secrets(Table("silhouette"), dice)
    people = (table.gm, table.owner, table.other, table.third)
    file, before = exported(table.gm.member), [holdings(person, table.campaign) for person in people]
    server = {"folder": folder, "DATABASE_URL": database_url, "PSIWEB_SECRET_KEY": settings.SECRET_KEY}
    done = psiweb("backup", folder / "backup.zip", **server)
    assert done.returncode == 0, done.stderr
    for rows in (DossierNote.objects, HandoutPicture.objects, JournalNote.objects, Recap.objects, table.foe.secrets):
        rows.all().delete()
    table.campaign.entries.update(title="", question="", readers=[])
    connection.close()
    done = psiweb("restore", folder / "backup.zip", "--overwrite", **server)
    assert done.returncode == 0, done.stderr
    assert exported(table.gm.member) == file
    assert [holdings(person, table.campaign) for person in people] == before
