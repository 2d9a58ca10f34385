"""A table in the middle of an evening, with one of everything that a page can show."""

from django.urls import reverse

from campaigns.services import seat_link_create
from characters.models import Character
from play.models import Pending
from play.preparing.scenes import scene_create
from tests.sheets import every_power, morph, person


def mid_evening(table, dice):
    gm, owner, game = table.gm, table.owner, table.campaign.game
    table.set(spectator_token="spectating", physical_dice=True)
    gm.do("note", text="First night", evening="")
    gm.do("roster", start=game.presets.enemies[1].id, count=2, visibility="stage", tags="docks")
    gm.do("roster", start=game.presets.enemies[0].id, count=1, visibility="hidden")
    gm.do("encounter", move="start", who=list(table.campaign.characters.values_list("pk", flat=True)))
    gm.do("encounter", move="next")
    if game.id == "silhouette":
        table.adept = table.add(
            every_power(traits=["psionic-exhaustion"], WIL=2, notes="Tall.", private_notes="In debt."), owner
        )
        gm.do("step", step="award-xp", xp=12)
        dice(5, 2, 6)
        gm.do("call", action="attribute-roll", attribute="PER", threshold=4, who=[table.hero.pk, table.friend.pk])
        table.other.do("answer", Pending.objects.get(rollers__character=table.friend), ref=table.friend.pk)
        dice(6, 1, 2, 3)
        gm.roll(table.foe, "weapon-attack", table.hero, multiplier=15, modifier=3)
        dice(5, 1, 1, 4, 4, 2, 5, 3)
        owner.roll(table.hero, "mental-stun", table.foe, effect="strong", duration="moment")
    else:
        table.adept = table.add(morph("Adept", disciplines=["battle-of-wits"], pools={"survival": 3}), owner)
        gm.do("library", name="Static Lash", source="psi-energy", type="attack", damage_bonus=1)
        gm.do(
            "call", action="attribute-check", attribute="mobility", difficulty=2, who=[table.hero.pk, table.friend.pk]
        )
        dice(9, 9, 9, 9, 9)
        gm.roll(table.foe, "standard-psi-energy-attack", table.hero)
        dice(10, 4, 3, 7, 9, 5, 6)
        owner.roll(table.hero, "boomerang-surge", table.foe)
    Character.objects.filter(pk=table.adept.pk).update(ready=False)
    return table


def every_page(table):
    """A name, who looks, and the address."""
    gm, owner, url, game = table.gm, table.owner, table.url, table.campaign.game_id
    scene = scene_create(viewer=gm.viewer, name="The depot")
    gm.do("prepare-scene", scene, change="add-character", who=table.foe.pk)
    gm.do("prepare-scene", scene, change="lay-out", layout="warehouse")
    pages = [
        ("table-gm", gm, url("table")),
        ("table-player", owner, url("table")),
        ("watch", None, reverse("watch", args=["spectating"])),
        ("builder", owner, url("builder", table.adept)),
        ("sheet", owner, url("sheet", table.adept)),
        ("dossier", owner, url("dossier", table.adept)),
        ("new-character", owner, url("character-join")),
        ("roster", gm, url("roster")),
        ("prepare", gm, url("prepare")),
        ("prepare-scene", gm, url("prepare-scene", scene)),
        ("matchups", gm, url("matchups")),
        ("house-rules", gm, url("house-rules")),
        ("reference", gm, url("table-reference")),
        ("odds", None, reverse("public-odds", args=[game])),
        ("history", gm, url("history")),
        ("journal", gm, url("journal")),
        ("journal-evening", gm, url("journal-evening", table.campaign.entries.get(kind="evening"))),
    ]
    if game != "silhouette":
        return [*pages, ("library", gm, url("library"))]
    return [
        *pages,
        ("home", None, "/"),
        ("home-gm", gm, "/"),
        ("join", None, reverse("join", args=[table.campaign.invite_token])),
        ("experience", owner, url("experience", table.hero)),
        ("manage", gm, url("manage", table.adept)),
        ("secrets", gm, url("secrets", table.foe)),
        ("new-object", gm, url("object-new")),
        ("entry", gm, url("entry", table.last)),
        ("take-seat", None, reverse("seat", args=[seat_link_create(member=owner.member, signs_in=False)])),
        ("sheet-on-stage", owner, url("sheet", table.campaign.characters.filter(visibility="stage").first())),
        ("builder-vehicle", gm, url("builder", table.add(person("Car", kind="vehicle", boosters={"telepathy": 5})))),
        ("missing", None, "/nowhere/"),
        *((name, gm, url(name)) for name in ("people", "settings", "connections", "table-import")),
        *((name, gm, reverse(name)) for name in ("campaign-new", "account", "account-delete", "import")),
        *((name, None, reverse(name)) for name in ("sign-in", "sign-up")),
    ]
