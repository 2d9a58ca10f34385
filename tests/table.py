"""A campaign with a fixed cast: a GM, a player who owns a character, another player, and an outsider."""

import gzip
from itertools import count
from uuid import uuid4

from django.conf import settings
from django.test import Client
from django.urls import reverse

from accounts.models import User
from campaigns.models import Campaign
from campaigns.services import campaign_create, campaign_join, campaign_update
from campaigns.visibility import Viewer
from characters.models import Character
from characters.services import npcs_add
from characters.storage import load_one
from play.log import history
from play.models import Entry
from tests.sheets import bot, case, morph, person, sheet

_NUMBERS = count(1)


class Person:
    def __init__(self, table, name, *, guest=True):
        self.table, self.name, self.member = table, name, None
        self.user = User.objects.create_user(f"{name}-{next(_NUMBERS)}", password=None if guest else "a password")
        self.client = Client()
        self.client.force_login(self.user)

    @property
    def viewer(self):
        return Viewer(Campaign.objects.get(pk=self.table.id), self.member)

    @property
    def cookies(self):
        return {settings.SESSION_COOKIE_NAME: self.client.cookies[settings.SESSION_COOKIE_NAME].value}

    @property
    def cookie_header(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def get(self, url, /, *args, **query):
        return self.client.get(self.table.url(url, *args), query)

    def text(self, url, /, *args, **query):
        response = self.get(url, *args, **query)
        assert response.status_code == 200
        content = response.getvalue()
        return (gzip.decompress(content) if response["Content-Type"] == "application/gzip" else content).decode()

    def post(self, url, /, *args, **data):
        return self.client.post(self.table.url(url, *args), data, headers={"HX-Request": "true"})

    def do(self, url, /, *args, **data):
        """Posts something that must work. Returns the newest entry."""
        response = self.post(url, *args, **data)
        assert response.status_code in (200, 204, 302), response.content.decode()[:3000]
        return self.table.last

    def try_roll(self, actor, action, *targets, key=None, audience="auto", faces="", partners=(), aboard="", **options):
        data = {f"o-{id}": value for id, value in options.items()}
        data |= {
            "targets": [t.pk for t in targets],
            "partners": [p.pk for p in partners],
            "vehicle": aboard and aboard.pk,
        }
        return self.post(
            "roll",
            actor=actor.pk if actor else "",
            action=action,
            key=key or uuid4().hex,
            audience=audience,
            dice=faces,
            **data,
        )

    def roll(self, *args, **options):
        response = self.try_roll(*args, **options)
        assert response.status_code == 204, response.context and response.context["roller"].fault
        return self.table.last

    def refusal(self, *args, **options):
        before = self.table.last
        response = self.try_roll(*args, **options)
        assert (response.status_code, self.table.last) == (422, before)
        return str(response.context["roller"].fault)

    def change(self, character, field, value, was=None):
        was = character.game.fields(self.table.sheet(character)).get(field, "") if was is None else was
        return self.post("builder", character, field=field, value=value, was=was)

    def cards(self):
        return history.page(self.viewer).cards


class Table:
    def __init__(self, game):
        self.gm = Person(self, "Gamemaster", guest=False)
        self.gm.member = campaign_create(user=self.gm.user, name="Night shift", game_id=game, gm_name="Gamemaster")
        self.id = self.gm.member.campaign_id
        self.owner, self.other = self.join("Owner"), self.join("Other")
        self.outsider = Person(self, "Outsider", guest=False)
        if game == "silhouette":
            sheets = case("telepath"), case("dave"), person("Guard", {"defense": 1}, armor=15)
        else:
            sheets = morph(sciences=["blast-nexus-1", "boomerang-surge", "combat-cells-1"]), morph("Otter"), bot()
        self.hero, self.friend = self.add(sheets[0], self.owner), self.add(sheets[1], self.other)
        self.foe = self.add(sheets[2])

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.id)

    @property
    def last(self):
        return Entry.objects.filter(campaign=self.id).order_by("seq").last()

    def join(self, name):
        player = Person(self, name)
        player.member = campaign_join(campaign=self.campaign, user=player.user, name=name)
        return player

    def add(self, data, player=None, visibility="open"):
        """Puts a character in play, legal or not."""
        (character,) = npcs_add(viewer=self.gm.viewer, sheets=[sheet(data)], visibility=visibility)
        Character.objects.filter(pk=character.pk).update(seat=player and player.member)
        return Character.objects.get(pk=character.pk)

    def set(self, **values):
        campaign_update(campaign=self.campaign, **values)

    def url(self, name, *args):
        if name.startswith("/"):
            return name
        if args and isinstance(args[0], Character):
            return reverse(name, args=[args[0].pk])
        return reverse(name, args=[self.id, *(getattr(arg, "uuid", getattr(arg, "pk", arg)) for arg in args)])

    def sheet(self, character):
        return load_one(Character.objects.get(pk=character.pk))

    def status(self, character):
        return character.game.status(self.sheet(character)).word

    def labels(self, character):
        return [condition.label for condition in self.sheet(character).conditions if condition.label]

    def hp(self, character):
        return self.sheet(character).hit_points

    def state(self):
        return {character.pk: self.sheet(character) for character in self.campaign.characters.all()}
