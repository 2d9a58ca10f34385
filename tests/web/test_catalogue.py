"""Every action of both games, through its real form: drawn by the server, read as a browser would, and sent back."""

from html.parser import HTMLParser

import pytest
from django.urls import reverse

from characters.models import Character
from psiweb import offline
from rules.games import GAMES
from rules.psimorphs.sciences import DISCIPLINES, KNOWN
from rules.scenes import result_json
from tests import icepool_odds
from tests.sheets import every_power, morph, person
from tests.table import Table


class Form(HTMLParser):
    """What a browser would send."""

    def __init__(self, html):
        super().__init__()
        self.data, self.select = {}, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag == "select":
            self.select = has["name"]
        elif tag == "option" and ("selected" in has or self.select not in self.data):
            self.data[self.select] = [has["value"]]
        elif tag == "input" and (has.get("type") not in ("checkbox", "radio") or "checked" in has):
            self.data.setdefault(has["name"], []).append(has.get("value", "on"))


NEEDLER = {"name": "Needler <Mk/2>", "skill": "gunnery", "multiplier": 9, "base_range_m": 12, "shots": 2}
ACTORS = {
    "silhouette": every_power(
        traits=["lucky", "one-armed", {"id": "phobia", "points": -1}, "psionic-synergy"],
        WIL=2,
        weapons=[{"id": "light-smg"}, {"id": "taser"}, {"id": "long-bow"}, {"id": "rapier"}, NEEDLER],
        armor_items=[{"id": "chain-mail"}],
        state={"conditions": [{"kind": "stun", "amount": 1}, {"kind": "shots-fired", "key": "taser", "amount": 3}]},
    ),
    "psi-morphs": morph(sciences=list(KNOWN), disciplines=list(DISCIPLINES), pools={"determination": 3}),
}
CHANGED = {
    "circumstances": {"o-phobia": "on"},
    "give-condition": {"o-name": "Prone", "o-modifier": -2, "o-duration": 2},
    "empathic-projection": {"o-feeling": "Dread", "o-duration": "minute"},
    "domination": {"o-order": "Kneel", "o-duration": "minute"},
    "set-fire": {"o-intensity": 4},
    "set-wounds": {"o-flesh": 1},
    "set-hp": {"o-hp": 1},
    "set-damage": {"o-light": 1},
}
TANK = person(
    "Tank",
    kind="vehicle",
    version=2,
    armor=20,
    weapons=[{"id": "chaingun"}, NEEDLER],
    state={"conditions": [{"kind": "shots-fired", "key": f"custom:{NEEDLER['name']}", "amount": 1}]},
)
PERKS_AND_FLAWS = {"o-phobia": "on", "o-one_armed": "on", "o-lucky": "flip"}
ON_THINGS = ("electrokinesis.dampen", "mechakinesis.disassemble")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.slow
def test_every_action_rolls_through_its_form_replays_and_is_undone(db, game):
    table = Table(game.id)
    table.set(harm="at-once")
    actor = table.add(ACTORS[game.id], table.owner)
    thing = table.add(person("Crate", kind="object")) if game.id == "silhouette" else None
    reference = table.owner.text("table-reference")
    catalogue = dict(game.catalogue(table.sheet(actor), game.rules_type()))
    if game.carriers:
        tank = table.add(TANK)
        Character.objects.filter(pk=tank.pk).update(driver=actor)
        catalogue |= {action.id: action for action in game.actions_aboard(table.sheet(tank), game.rules_type())}
    for id, action in catalogue.items():
        if action.needs_places:  # this table has none, so test_moving.py takes these
            continue
        who = table.gm if action.gm else table.owner
        if id == "get-out":
            table.owner.roll(actor, "get-in", thing)
        asked = {"actor": (thing if id == "set-damage" else actor).pk, "action": id}
        aim = {"targets": (thing if id in ON_THINGS or id == "get-in" else table.foe).pk}
        if not (action.targets[0] or id in ON_THINGS):
            aim = {}
        html = who.text("roller", **asked, **aim)
        assert ("Passing" in html or "Success: " in html or "Total " in html or "Points: " in html) == (
            action.rolls and id != "free-roll"
        ), id
        before = table.state()
        ticked = {name: value for name, value in PERKS_AND_FLAWS.items() if f'name="{name}"' in html}
        response = who.post("roll", **Form(html).data | ticked | CHANGED.get(id, {}))
        assert response.status_code == 204, (id, response.context["roller"].fault)
        entry = table.last
        assert (entry.action, f'id="{action.article or id}"' in reference) == (id, True)
        assert result_json(entry.resolved).items() <= offline.resolve(entry.scene).data.items()
        table.gm.do("undo", entry)
        assert table.state() == before, id


@pytest.mark.parametrize(
    "id", ["skill-roll", "attribute-roll", "first-aid", "biokinesis.first-aid", "biokinesis.surgery"]
)
def test_a_roll_on_someone_wounded_goes_through_its_form_replays_and_is_undone(table, id):
    actor, target = table.add(every_power(), table.owner), table.add(person(state={"deep_wounds": 1}))
    before, html = table.state(), table.owner.text("roller", actor=actor.pk, action=id, targets=target.pk)
    entry = table.owner.do("roll", **Form(html).data | {"o-modifier": 20})
    assert [verdict.outcome for verdict in entry.resolved.verdicts] == ["success"]
    assert ("Treated wound" in table.labels(target)) == (not id.endswith("-roll"))
    assert result_json(entry.resolved).items() <= offline.resolve(entry.scene).data.items()
    table.gm.do("undo", entry)
    assert table.state() == before


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.slow
def test_the_public_odds_page_shows_every_roll(client, game):
    url = reverse("public-odds", args=[game.id])
    for id in client.get(url).context["choice"].choices:
        context = client.get(url, {"action": id}).context
        assert (context["action"].id, context["error"], bool(context["preview"].odds.spreads)) == (id, None, True)


def test_the_public_odds_page_is_shared_by_its_address(client):
    """The Strong stun of the worked cases."""
    query = {"action": "mental-stun", "shown": "mental-stun", "level": 3, "rating": 2, "o-effect": "strong"}
    assert "51541/62208" in client.get("/odds/silhouette/", query).text


def test_each_choice_shows_the_chance_that_it_would_give(table):
    """With +3, a threshold of 7 needs a die of 5, which three dice give 19 times in 27."""
    html = table.owner.text("roller", action="mental-communication")
    assert "Near-complete (7) · 70.4%<" in html
    wounds, _ = icepool_odds.wounds(3, 3, [(2, 0)], 15, [13, 25, 50], gate=6)
    harm = float(wounds[1] + 2 * wounds[2] + 5 * wounds[3]) / 5
    assert f"Strong (5) · 82.9%, harm {harm:.1%}<" in table.owner.text(
        "roller", action="mental-stun", targets=table.foe.pk
    )


def test_the_reference_is_searched_and_marks_what_is_ours(client):
    html = client.get("/rules/silhouette/", {"q": "DOWSING walk"}).text
    assert ('id="dowsing"' in html, 'id="mental-stun"' in html) == (True, False)
    assert '2 m: 2 <span class="tag">default</span>' in client.get("/rules/silhouette/").text
