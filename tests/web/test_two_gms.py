"""A GM's page that is out of date never undoes what it did not show."""

import pytest
from bs4 import BeautifulSoup
from django.db import IntegrityError
from django.test import Client

from campaigns.models import Campaign, Member
from tests.web.routes import untouched


def form_in(response, selector):
    """Less its CSRF token, so that sending it twice is two presses, as from two GMs' pages."""
    form = untouched(BeautifulSoup(response.text, "html.parser").select_one(selector))
    del form["csrfmiddlewaretoken"]
    return form


def settings_form(table):
    return form_in(table.gm.get("settings"), "[name=harm]")


def seat_form(table):
    return form_in(table.gm.get("people"), f"[formaction='{table.url('member-remove', table.owner.member)}']")


def test_settings_save_only_what_their_user_changed(table):
    stale = settings_form(table)
    table.gm.do("settings", **settings_form(table) | {"harm": "all-wait", "physical_dice": "on"})
    table.gm.do("settings", **stale | {"name": "Day shift", "physical_dice": "on"})
    campaign = table.campaign
    assert (campaign.name, campaign.harm, campaign.physical_dice) == ("Day shift", "all-wait", True)
    unticked = settings_form(table)
    del unticked["physical_dice"]
    table.gm.do("settings", **unticked)
    assert not table.campaign.physical_dice


def test_a_setting_changed_elsewhere_is_shown_and_replaced_only_by_saving_again(table):
    stale = settings_form(table)
    table.set(harm="all-wait", defenders_roll=True)
    refusal = table.gm.post("settings", **stale | {"name": "Day shift", "harm": "at-once"})
    assert "changed elsewhere, to “All harm waits for a click”" in refusal.text
    assert (refusal.status_code, table.campaign.name, table.campaign.harm) == (422, "Night shift", "all-wait")
    table.gm.do("settings", **form_in(refusal, "[name=harm]"))
    campaign = table.campaign
    assert (campaign.name, campaign.harm, campaign.defenders_roll) == ("Day shift", "at-once", True)


@pytest.mark.parametrize(
    ("column", "selector"), [("invite_token", "[name=off]"), ("spectator_token", "[name=spectator]")]
)
@pytest.mark.parametrize(("first", "second"), [({}, {}), ({}, {"off": ""}), ({"off": ""}, {})])
@pytest.mark.slow
def test_a_link_that_the_page_did_not_show_is_left_alone(table, column, selector, first, second):
    table.set(spectator_token="spectating")
    form = form_in(table.gm.get("people"), selector)
    table.gm.do("link-reset", **form | first)
    token = getattr(table.campaign, column)
    assert "changed elsewhere" in table.gm.post("link-reset", **form | second).text
    assert getattr(table.campaign, column) == token


def reseat(table):
    return table.gm.post("member-link", table.owner.member).context["url"]


@pytest.mark.parametrize("route", ["member-role", "member-remove", "member-link"])
@pytest.mark.parametrize("taken", [False, True])
@pytest.mark.slow
def test_a_seat_that_another_gm_has_sent_a_link_to_or_moved_is_left_alone(table, route, taken):
    stale, browser = seat_form(table), Client()
    link = reseat(table)
    if taken:
        browser.post(link)
    refusal = table.gm.post(route, table.owner.member, role="gm", **stale)
    assert (refusal.status_code, "changed elsewhere" in refusal.text) == (422, True)
    browser.post(link)
    assert [browser.get(table.url(page)).status_code for page in ("people", "roster")] == [200, 403]
    table.gm.do(route, table.owner.member, role="gm", **seat_form(table))


def test_a_player_who_has_become_a_gm_is_not_removed_as_a_player(table):
    stale = seat_form(table)
    table.gm.do("member-role", table.owner.member, role="gm", **stale)
    table.gm.do("member-role", table.owner.member, role="gm", **stale)  # both wanted the same
    assert table.gm.post("member-remove", table.owner.member, **stale).status_code == 422
    assert table.gm.post("member-role", table.owner.member, role="").status_code == 422
    assert Member.objects.get(pk=table.owner.member.pk).is_gm


@pytest.mark.parametrize("column", ["game_id", "harm"])
def test_the_database_refuses_an_unknown_choice(table, column):
    with pytest.raises(IntegrityError, match="known_"):
        Campaign.objects.update(**{column: "other"})
