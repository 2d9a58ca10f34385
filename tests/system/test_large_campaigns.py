"""Campaigns that are too large for a request, through a real server and its child processes."""

import gzip
import json
import socket
from contextlib import suppress
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import psutil
import pytest
from django.utils import timezone

from campaigns.models import Campaign
from exchange.campaign_files.importing import import_campaign
from exchange.campaign_files.reading import MB, read_campaign
from exchange.models import ImportJob
from rules.upgrades import CAMPAIGN
from tests import long_campaign
from tests.files import lines_of, packed, records
from tests.released import sample
from tests.server import psiweb, until
from tests.system.clients import browser
from tests.table import Table


def campaign_of(entries):
    header = CAMPAIGN.upgraded(sample("campaign-silhouette"))
    return list(long_campaign.repeated([header, *header.pop("records")], entries))


@pytest.fixture
def importer(server):
    person = Table("silhouette").outsider
    person.browser = browser(server.url, person)
    person.browser.timeout = 120
    return person


def start_import(person, content):
    reply = person.browser.post("/import/", files={"file": content})
    assert (reply.status_code, reply.headers.get("Location")) == (302, "/import/"), reply.text


def outcome(person):
    """The reply to the progress page's last question, or if that says to reload, the page itself."""
    reply = until(lambda: (reply := person.browser.get("/import/")) and "<progress" not in reply.text and reply, 240)
    return person.browser.get("/import/", headers={"HX-Request": ""}) if "HX-Refresh" in reply.headers else reply


def children(server):
    running = []
    for child in psutil.Process(server.process.pid).children():
        with suppress(psutil.NoSuchProcess):
            if child.status() != psutil.STATUS_ZOMBIE:
                running.append(child)
    return running


def test_a_large_campaign_goes_in_and_comes_out_again_by_itself_and_with_the_account(server, importer, tmp_path):
    lines = campaign_of(600)
    start_import(importer, packed(lines))
    assert outcome(importer).headers["HX-Redirect"].endswith("/people/")
    campaign = Campaign.objects.get(members__user=importer.user)
    reply = importer.browser.get(f"/c/{campaign.pk}/export/")
    assert (reply.headers["Transfer-Encoding"], "Content-Encoding" in reply.headers) == ("chunked", False)
    again = lines_of(reply.content)
    for key in ("title", "about", "effects", "replaced_effects", "scene", "result"):
        assert [entry[key] for entry in records(again, "entry")] == [entry[key] for entry in records(lines, "entry")]
    archive = ZipFile(BytesIO(importer.browser.get("/account/export/").content))
    assert archive.read("campaigns/1-night-shift.campaign.jsonl.gz") == reply.content
    (tmp_path / "export.gz").write_bytes(reply.content)
    rolls = [entry for entry in records(lines, "entry") if entry["scene"]]
    results = json.loads(psiweb("resolve", tmp_path / "export.gz", "--json").stdout)
    assert [result["outcome"] for result in results] == [roll["result"].get("outcome") for roll in rolls]
    assert len(json.loads(psiweb("odds", tmp_path / "export.gz", "--json").stdout)) == len(rolls)
    assert (children(server), ImportJob.objects.count()) == ([], 0)


def test_damage_near_the_end_is_told_once_and_leaves_nothing(importer, tmp_path):
    file = packed(campaign_of(600))[:-300]
    start_import(importer, file)
    page = outcome(importer)
    assert (page.status_code, "it is cut short" in page.text, Campaign.objects.count()) == (422, True, 1)
    assert "cut short" not in importer.text("/import/")
    (tmp_path / "cut.gz").write_bytes(file)
    done = psiweb("resolve", tmp_path / "cut.gz")
    assert (done.returncode, done.stdout, "it is cut short" in done.stderr) == (2, "", True)


def test_imports_take_turns_and_one_that_is_cancelled_or_killed_leaves_nothing(server, importer):
    second = Table("silhouette").outsider
    second.browser, file = browser(server.url, second), packed(campaign_of(5000))
    start_import(importer, file)
    (first_child,) = until(lambda: children(server))
    first_child.suspend()  # so that it cannot finish first
    start_import(second, file)
    assert "still being imported" in importer.browser.post("/import/", files={"file": file}).text
    assert ("Waiting for its turn" in second.browser.get("/import/").text, children(server)) == (True, [first_child])
    importer.browser.post("/import/", data={"cancel": ""})
    (second_child,) = until(lambda: [child for child in children(server) if child != first_child])
    assert not first_child.is_running()
    until(lambda: second_child.nice() > psutil.Process(server.process.pid).nice(), 60)
    second_child.kill()
    assert ("was interrupted" in outcome(second).text, Campaign.objects.count()) == (True, 2)


def test_an_import_that_a_restart_cut_off_says_so(table):
    ImportJob.objects.create(user=table.gm.user, reported_at=timezone.now() - timedelta(minutes=1))
    assert "was interrupted" in table.gm.get("/import/").text


def test_a_cancelled_download_stops_its_child_and_no_more_than_two_run_at_once(server, importer):
    campaign = import_campaign(read_campaign(BytesIO(packed(campaign_of(400)))), importer.user)
    url = f"/c/{campaign.pk}/export/"
    with importer.browser.stream("GET", url):
        children(server)[0].suspend()
        with importer.browser.stream("GET", url):
            for child in children(server):
                child.suspend()
            assert importer.browser.get(url).status_code == 429
    until(lambda: not children(server))


def test_only_the_import_page_takes_more_than_25_mb(server, importer):
    with socket.create_connection(("127.0.0.1", server.port), 10) as line:
        line.sendall(f"POST /sign-in/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: {26 * MB}\r\n\r\n".encode())
        assert line.recv(1000).startswith(b"HTTP/1.1 413")
    lines = [json.dumps(line).encode() for line in campaign_of(10)]
    start_import(importer, gzip.compress((b" " * MB + b"\n").join(lines[:27]) + b"\n" + b"\n".join(lines[27:]), 0))
    assert outcome(importer).headers["HX-Redirect"].endswith("/people/")
    assert "limit for characters is 25 MB" in importer.browser.post("/import/", files={"file": b" " * 26 * MB}).text


def test_the_command_imports_a_file_of_version_1_that_is_too_large_for_the_web(server, importer, database_url, folder):
    file = folder / "old.json"
    file.write_text(json.dumps(sample("campaign-silhouette")) + " " * 26 * MB)
    start_import(importer, file.read_bytes())
    assert "psiweb import" in outcome(importer).text
    done = psiweb("import", file, "--gm", importer.user.username, folder=folder, DATABASE_URL=database_url)
    assert done.stdout == "Imported Night shift.\n", done.stderr
    assert Campaign.objects.get(members__user=importer.user).log_length == 48
