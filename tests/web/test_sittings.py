"""A player who only watches an evening is listed on its page."""

import io
from datetime import timedelta

from django.utils import timezone

from exchange.campaign_files.exporting import export_campaign
from exchange.campaign_files.importing import import_campaign
from exchange.campaign_files.reading import read_campaign
from play.live import presence
from play.models import Entry
from tests.journal import new_evening, page, words


def who_was_there(table, evening):
    return [words(name) for name in page(table.owner, evening).select("#attendance b")]


def test_someone_who_is_connected_as_it_begins_was_there_and_the_file_says_so(table):
    presence.arrive(table.id, table.other.member.pk)
    evening = new_evening(table, "First night")
    assert who_was_there(table, evening) == ["Gamemaster", "Other"]
    file = io.BytesIO()
    export_campaign(table.gm.member, file)
    copy = import_campaign(read_campaign(file), table.outsider.user)
    assert ("First night", "Other") in copy.sittings.values_list("heading__title", "member__name")
    copy.delete()


def test_looking_in_counts_only_while_there_is_public_play(table):
    evening = new_evening(table, "First night")
    Entry.objects.update(created_at=timezone.now() - timedelta(days=2))
    table.gm.do("note", text="See you on Friday")
    table.gm.roll(table.foe, "attribute-roll", attribute="PER", audience="private")
    presence.arrive(table.id, table.other.member.pk)
    assert who_was_there(table, evening) == ["Gamemaster"]

    table.gm.roll(table.hero, "attribute-roll", attribute="PER", audience="public")
    presence.renew([table.other.member.pk])
    presence.leave(table.id, table.other.member.pk)
    assert who_was_there(table, evening) == ["Gamemaster", "Other"]
    assert who_was_there(table, new_evening(table, "Second night")) == ["Gamemaster"]
