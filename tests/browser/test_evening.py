"""A whole evening, with five players and a dozen enemies."""

import pytest
from playwright.sync_api import expect

from characters.models import Character
from tests.browser.steps import act_as, aim, arm, live, roll, roll_until, settled
from tests.table import Table

GAMES = {
    "silhouette": {
        "enemies": ("commando", "guard"),
        "first": "Commando 1",
        "rule": ("Retrocognition", lambda box: box.check()),
        "attack": "weapon-attack",
        "defence": "1 1",
        "harm": " is killed",
        "ruling": ("Result", lambda box: box.select_option("flesh")),
        "after": "1 Flesh Wound",
    },
    "psi-morphs": {
        "enemies": ("trooper", "drone"),
        "first": "Beetle trooper 1",
        "rule": ("A psi morph's hit points", lambda box: box.fill("24")),
        "attack": "standard-spec-ops-attack",
        "defence": None,
        "harm": " takes ",
        "ruling": ("Damage", lambda box: box.fill("3")),
        "after": "17 of 20 hp",
    },
}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def add_enemies(gm, kind, count, visibility):
    gm.get_by_label("Start from").select_option(kind)
    gm.get_by_label("How many").fill(str(count))
    gm.get_by_label("Players see them").select_option(visibility)
    button(gm, "Add").click()
    expect(gm.locator(".notice.good")).to_contain_text(f" {count}.")


@pytest.mark.parametrize("game", GAMES)
def test_an_evening(visit, game):
    table, plot = Table(game), GAMES[game]
    table.foe.delete()
    people = [table.owner, table.other, *map(table.join, ("East", "West", "Centre"))]
    for person, concept in zip(people[2:], table.campaign.game.presets.concepts, strict=True):
        person.do("character-join", name=f"{person.name}'s hero", concept=concept.id, play="")
    hero = table.hero.name

    # Before play
    gm = visit(table.url("roster"), table.gm)
    add_enemies(gm, plot["enemies"][0], 5, "stage")
    add_enemies(gm, plot["enemies"][1], 7, "hidden")
    expect(gm.locator("#listing > li")).to_have_count(17)
    gm.get_by_label("Search").fill(hero)
    expect(gm.locator("#listing > li")).to_have_count(1)
    gm.get_by_role("link", name="Review: not yet approved").click()
    button(gm, "Approve for play").click()
    expect(gm.locator(".notice.good")).to_contain_text("approved")
    gm.get_by_role("link", name="Settings").click()
    gm.get_by_label("Players throw their own defence").check()
    gm.get_by_label("Physical dice are allowed").check()
    button(gm, "Save").click()
    gm.get_by_role("link", name="House rules").click()
    plot["rule"][1](gm.get_by_label(plot["rule"][0]))
    button(gm, "Preview the changes").click()
    button(gm, "Save these rules").click()
    gm.get_by_role("link", name="People").click()
    button(gm, "Make a spectator link").click()
    spectator = live(visit(gm.get_by_label("Spectator link").input_value()))
    gm.get_by_role("link", name="Table").click()
    players = [live(visit(table.url("table"), person, phone=n % 2 == 1)) for n, person in enumerate(people)]
    owner = players[0]
    expect(live(gm).locator("#present .here")).to_have_count(6)

    # A call for a roll: four answer, and the GM rolls for one who is away.
    gm.get_by_label("Message", exact=True).fill("The docks")
    button(gm, "New evening").click()
    button(gm, "Call for a roll").click()
    button(gm, "Call for it").click()
    for page in players[:4]:
        button(page.locator("#prompts"), "Roll").click()
    expect(gm.locator("#prompts form")).to_have_count(1)
    button(gm.locator("#prompts"), "Roll").click()
    for page in (gm, spectator, *players):
        expect(page.locator("#log > .is-call > .card")).to_have_count(5)
    owner.wait_for_timeout(1600)  # time to see Roll go, as the next prompt's button comes up under the same pointer

    # An encounter
    button(gm, "Start an encounter").click()
    button(gm, "Start without rolling").click()
    button(gm, "Next turn").click()
    expect(owner.locator("#encounter [aria-current]")).to_contain_text(hero)
    expect(owner.locator("#encounter li")).to_have_count(10)
    button(gm, "Roll initiative").click()
    expect(gm.locator("#log > .card").first.locator(".dice")).to_have_count(17)
    expect(owner.locator("#log > .card").first.locator(".dice")).to_have_count(5)

    # An enemy attacks. The player defends, after a reload, and accepts the harm. The GM softens it, then undoes it all.
    button(gm, f"Act as {plot['first']}").click()
    settled(gm)
    arm(gm, plot["attack"])
    aim(gm, hero)
    gm.locator("#more summary").click()
    gm.locator("#roller [name=o-modifier]").fill("9")
    gm.locator("#roll").click()
    if plot["defence"]:
        expect(owner.locator("#prompts")).to_contain_text("must defend")
        owner.reload()
        live(owner).get_by_label("Faces of your own dice").fill(plot["defence"])
        owner.get_by_role("button", name="Defend with").click()
    expect(owner.locator("#prompts")).to_contain_text(hero + plot["harm"])
    attack = gm.locator("#log > .card.is-roll").first
    button(owner.locator("#prompts"), "Apply").click()
    expect(owner.locator(f"#own-{table.hero.pk} .status")).not_to_contain_text("Unhurt")
    expect(button(attack, "Apply")).to_have_count(0)
    button(attack, "Overrule").click()
    plot["ruling"][1](gm.locator("#dialog").get_by_label(plot["ruling"][0], exact=True))
    button(gm, "Make it so").click()
    expect(owner.locator(f"#own-{table.hero.pk}")).to_contain_text(plot["after"])
    button(attack, "Undo").click()
    expect(owner.locator(f"#own-{table.hero.pk} .status")).to_contain_text("Unhurt")

    # A player acts twice in a round.
    arm(owner, "mental-stun" if game == "silhouette" else "standard-psi-atom-attack")
    aim(owner, plot["first"])
    roll(owner)
    if game == "silhouette":
        expect(roll(owner)).to_contain_text("extra actions −1")
    else:
        expect(owner.locator("#fault")).to_contain_text("second normal action")
        act_as(gm, table.hero)
        arm(gm, "wave-through")
        roll(gm)
        expect(owner.locator("#fault")).to_be_hidden()
        expect(roll(owner)).to_contain_text("waved through")

    # A hidden enemy's roll, revealed later; and what a player sees.
    lurker = Character.objects.filter(visibility="hidden").last()
    act_as(gm, lurker)
    arm(gm, "free-roll")
    secret = roll_until(gm, lurker.name)
    as_player = live(visit(f"{table.url('table')}?as={table.owner.member.pk}", table.gm))
    expect(as_player.locator("#log > .card .title")).to_have_text(
        owner.locator("#log > .card .title").all_text_contents()
    )
    for page in (owner, spectator, as_player):
        expect(page.locator("body")).not_to_contain_text(lurker.name)
    as_player.close()
    button(secret, "Reveal").click()
    expect(spectator.locator("#log > .card").first).to_contain_text(f"Revealed: {lurker.name}")
    gm.locator(f"#cast-{lurker.pk} summary").click()
    gm.get_by_label(f"How players see {lurker.name}").select_option("stage")
    expect(owner.locator("#encounter")).to_contain_text(lurker.name)

    # After play
    button(gm, "End the encounter").click()
    button(gm, "Time").click()
    button(gm, "Start a new day").click()
    expect(owner.locator("#log > .card").first).to_contain_text("A new day begins")
    expect(owner.locator("#encounter")).to_have_count(0)
    owner.get_by_role("link", name="Log", exact=True).click()
    owner.get_by_text("Narrow it").click()
    owner.get_by_label("Evening").select_option(label="The docks")
    owner.get_by_label("Power or roll").select_option("free-roll")
    button(owner, "Search").click()
    expect(owner.locator("#log > .card")).to_have_count(1)
    owner.locator("#log time").click()
    expect(owner.get_by_role("heading", name="Since then")).to_be_visible()
    gm.get_by_role("link", name="People").click()
    button(gm, "Turn spectating off").click()
    expect(spectator.get_by_role("heading", name="Nothing here")).to_be_visible()
