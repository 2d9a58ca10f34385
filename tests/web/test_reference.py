"""The rules reference, and the preview of house rules."""

import pytest
from bs4 import BeautifulSoup

from campaigns.house_rules import read_house_rules
from rules.games import GAMES
from rules.options import Choice, Flag
from tests.sheets import every_power, morph
from tests.web.test_catalogue import Form


def text_of(html, selector="main"):
    return " ".join(BeautifulSoup(html, "html.parser").select_one(selector).get_text(" ").split())


def titles(client, game, words):
    groups = client.get(f"/rules/{game}/", {"q": words}).context["groups"]
    return [article.title for _, articles in groups for article in articles]


@pytest.mark.parametrize(
    ("game", "words", "title"),
    [
        ("silhouette", "stamina", "Strength, Health and Stamina"),
        ("silhouette", "wound thresholds", "Wound thresholds and armor"),
        ("silhouette", "budgets", "Budgets"),
        ("silhouette", "cinematic", "Styles of play"),
        ("silhouette", "system shock", "System Shock, dying and stun"),
        ("silhouette", "dodge", "Older names"),
        ("silhouette", "Sleight–of–Hand", "Skills"),
        ("silhouette", "driver’s", "Psychokinetic Strength and range"),
        ("psi-morphs", "rankings", "Building a character"),
        ("psi-morphs", "defence", "Defenses and difficulty"),
        ("psi-morphs", "hp", "Hit points"),
    ],
)
def test_what_a_player_would_look_up_is_there(client, game, words, title):
    assert title in titles(client, game, words)


@pytest.mark.parametrize(
    ("one", "other"),
    [("defence", "Defense"), ("armour", "armor"), ("metres", "meters"), ("specialisation", "specialization")],
)
def test_both_spellings_find_the_same(client, one, other):
    assert titles(client, "silhouette", one) == titles(client, "silhouette", other) != []


@pytest.mark.parametrize("game", GAMES)
def test_the_contents_link_to_each_article(client, game):
    page = BeautifulSoup(client.get(f"/rules/{game}/").text, "html.parser")
    ids = [heading["id"] for heading in page.select(".reference h3")]
    assert [link["href"] for link in page.select("main nav a")] == [f"#{id}" for id in ids]
    assert len(set(ids)) == len(ids) > 30


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_house_rule_changes_an_article_and_is_marked_there(game):
    usual = game.articles(game.rules_type())
    assert not any(origin == "house rule" for article in usual for origin, _ in article.parts)
    for setting in game.settings(game.rules_type()):
        option = setting.option
        if isinstance(option, Choice):
            value = next(id for id in option.choices if id != option.default)
        else:
            value = not option.default if isinstance(option, Flag) else (option.default or 0) + 1
        articles = game.articles(read_house_rules(game, {option.id: value}))
        changed = [
            part for new, old in zip(articles, usual, strict=True) for part in new.parts if part not in old.parts
        ]
        assert "house rule" in dict(changed), option.id


def test_a_tables_reference_states_its_own_rules_and_not_the_usual_ones(table, morphs):
    table.set(house_rules={"style": "gritty", "sp": 44, "draws_succeed": True})
    text = text_of(table.owner.text("table-reference"))
    assert "Player character: 20 character points (CP) and 44 skill points (SP). house rule" in text
    assert "In Gritty play further sixes add nothing" in text
    assert "gets you nothing" not in text
    morphs.set(house_rules={"hp": 35, "check_scores_on": 8})
    text = text_of(morphs.owner.text("table-reference"))
    assert "A psi morph has 35 hit points" in text
    assert ("scores on 8 or more" in text, "scores on 6 or more" in text) == (True, False)


def preview(table, **changes):
    return table.gm.post("house-rules", **Form(table.gm.text("house-rules")).data | changes)


def changes_of(response, name):
    return next(changes for names, changes in response.context["consequences"] if name in names.split(", "))


def test_the_preview_lists_the_rules_that_would_change(table):
    table.set(house_rules={"sp": 60})
    text = text_of(preview(table, style="cinematic", sp="", **{"tables.duration.hour": 4}).text, "form section")
    assert "Style: Adventurous → Cinematic" in text
    assert "Skill points: 60 → not set" in text
    assert "Duration: An hour: 5 → 4" in text
    assert "Character points: budget 30 → 50" in text
    assert "Skill points: budget 60 → 70" in text


def test_the_preview_shows_the_figures_of_sciences(morphs):
    rally = {"id": "custom-rally", "name": "Rally", "source": "psi-cell", "type": "support", "difficulty": 1}
    morphs.add(morph("Medic", custom_sciences=[rally]))
    response = preview(morphs, standard_difficulty=3, standard_uses=4, support_meets_defense="on")
    assert "No sheet would change" not in response.text
    for change in ("difficulty 2 → 3", "uses a day unlimited → 4"):
        (line,) = [line for line in changes_of(response, "Fox") if line.endswith(change)]
        assert line.count("Standard") == 8
    assert any(line.startswith("Rally: chance against an average foe") for line in changes_of(response, "Medic"))


def test_the_preview_flags_enemies_that_become_illegal(table, morphs):
    table.add(every_power("Rogue", budget="none"), visibility="hidden")
    (problem,) = changes_of(preview(table, **{"barred.domination": "on"}), "Rogue")
    assert problem.startswith("Not legal: Domination")
    morphs.add(morph("Rival", level=9))
    assert changes_of(preview(morphs, max_level=5), "Rival")[0].startswith("Not legal: Level: 9")


def test_rules_that_another_gm_changed_since_the_preview_are_previewed_again(table):
    typed = Form(table.gm.text("house-rules")).data | {"style": "gritty"}
    previewed = table.gm.post("house-rules", **typed).context["previewed"]
    table.set(house_rules={"sp": 60})
    again = table.gm.post("house-rules", **typed, save="", previewed=previewed)
    assert [rule.after for rule in again.context["changed_rules"]] == ["Gritty"]
    assert table.campaign.house_rules == {"sp": 60}
