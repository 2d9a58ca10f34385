"""Every address: who may read it, and for each POST, a valid request with a way to tell that it took effect.

To send one: `press = case.prepare(Scene(case.route, dice), "owner")`, then `press.send()`.
`press.done()` counts how often its effect is there, so it is 0 before, and 1 after.
A route with several buttons has a case for each.
"""

import io
import json
from collections.abc import Callable
from dataclasses import dataclass, field

from bs4 import BeautifulSoup
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone
from PIL import Image

from accounts.models import User
from campaigns.models import Campaign, Member, SeatLink, SeatRequest
from campaigns.services import seat_link_create, seat_request_create
from characters.models import Character, Invention, Portrait
from characters.roster import visible_cast
from characters.seen import fingerprint
from exchange.api.tokens import token_create
from exchange.models import Token, Webhook
from play.models import Entry, Kind, Pending
from play.preparing.places import place_add
from play.preparing.scenes import scene_create
from tests.pictures import map_file
from tests.sheets import every_power, person
from tests.staging import prepared
from tests.table import Table

ALL = "gm owner other outsider nobody"
SIGNED_IN, MEMBERS, OWNERS, GM = "gm owner other outsider", "gm owner other", "gm owner", "gm"
ACCOUNTS, GUESTS, STRANGERS = "gm outsider", "owner other nobody", "outsider nobody"
PASSWORD = "three blind mice"


def _each(who, names):
    return dict.fromkeys(names.split(), who)


READERS = {
    **_each(ALL, "home healthz public-odds reference watch api:openapi-json"),
    **_each(ALL, "sign-in sign-up join seat import own-library character-new"),
    **_each(ACCOUNTS, "campaign-new"),
    **_each(SIGNED_IN, "account account-delete account-export"),
    **_each(MEMBERS, "table roller feed history older entry"),
    **_each(MEMBERS, "people table-reference log-export sheet portrait"),
    **_each(MEMBERS, "character-join library table-import connections api:character"),
    **_each(SIGNED_IN, "api:roster api:log api:defences"),  # each token gives its own campaign's
    **_each(OWNERS, "builder gear practice experience character-export"),
    **_each(GM, "roster house-rules settings manage overrule call step matchups campaign-export roster-template"),
    **_each(GM, "reply seat-requests level-up encounter stage presence"),
    **_each(GM, "prepare prepare-scene"),
    **_each(MEMBERS, "journal journal-evening journal-export"),
    **_each(GM, "secrets object-new secrets-export"),
    **_each(OWNERS, "level-picks"),
    **_each(OWNERS, "dossier dossier-export"),
    **_each(MEMBERS, "own-dossier handout-picture"),
    **_each(GM, "handout"),
    **_each(SIGNED_IN, "seat-wait"),  # the outsider has asked for a seat
    **_each("", "api:api-root"),
}


def _routes(patterns=None, prefix="", outer=()):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        names = (*outer, *pattern.pattern.converters)
        if isinstance(pattern, URLResolver):
            yield from _routes(pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else prefix, names)
        else:
            yield f"{prefix}{pattern.name}", names


ROUTES = dict(_routes())  # name → the names of its arguments


class Scene(Table):
    """A table with whatever one route's address needs."""

    def __init__(self, route, dice):
        self.route, self.dice = route, dice
        super().__init__("psi-morphs" if self.route in ("library", "level-up", "level-picks") else "silhouette")
        self.set(spectator_token="spectating")
        self.lost = self.join("Lost")
        self.arguments = {
            "campaign_id": self.id,
            "member_id": self.owner.member.pk,
            "character_id": self.hero.pk,
            "id": self.hero.pk,
            "game_id": "silhouette",
            "kind": "csv",
            "evening_key": "opening",
            "token": "spectating" if self.route == "watch" else self.campaign.invite_token,
        }
        if self.route == "seat":
            self.arguments["token"] = seat_link_create(member=self.lost.member, signs_in=False)
        if self.route in ("seat-wait", "seat-request-answer"):
            seat_request_create(member=self.lost.member, user=self.outsider.user)
            self.arguments["request_id"] = SeatRequest.objects.get().pk
        if self.route == "portrait":
            Portrait.objects.create(character=self.hero, webp=b"RIFF")
        if "scene_id" in ROUTES[self.route]:
            self.prepared = scene_create(viewer=self.gm.viewer, name="The depot")
            self.arguments["scene_id"] = self.prepared.pk
        if "entry_id" in ROUTES[self.route]:
            dice(6, 6, 1, 1)
            audience = "private" if self.route == "reveal" else "auto"
            self.attack = self.gm.roll(self.foe, "weapon-attack", self.hero, multiplier=3, audience=audience)
            self.arguments["entry_id"] = self.attack.uuid
        if self.route == "handout-picture":
            handout = self.gm.do("handout", title="The depot", to="everyone", picture=map_file())
            self.arguments |= {"entry_id": handout.uuid, "size": "large"}

    @property
    def address(self):
        return reverse(self.route, kwargs={name: self.arguments[name] for name in ROUTES[self.route]})

    def client(self, who):
        """A new browser, or for the API, a program with a token."""
        someone = getattr(self, who, None)
        if someone and self.route.startswith("api:"):
            token = token_create(member=someone.member or Table("silhouette").gm.member, name="Bot")
            return Client(headers={"Authorization": f"Bearer {token}"})
        client = Client()
        if someone:
            client.force_login(User.objects.get(pk=someone.user.pk))
        return client

    def press(self, who, data, done):
        return Press(self.client(who), self.address, data, done)

    def logged(self, kind):
        """Counts the entries of a kind that are written from now on."""
        entries = Entry.objects.filter(campaign=self.id, kind=kind, seq__gt=self.campaign.log_length)
        return entries.count

    def hero_is(self, **values):
        return Character.objects.filter(pk=self.hero.pk, **values).count

    def form(self, selector, page, *args, **query):
        """What the GM's browser would send from the form that holds `selector`, with nothing typed."""
        return untouched(BeautifulSoup(self.gm.text(page, *args, **query), "html.parser").select_one(selector))


def untouched(element):
    form = element if element.name == "form" else element.find_parent("form")
    data = {}
    for control in form.select("input[name], select[name], textarea[name]"):
        if control.name == "select":
            value = (control.select_one("option[selected]") or control.option)["value"]
        elif control.name == "textarea":
            value = control.text.removeprefix("\n")
        elif control.get("type") in ("checkbox", "radio"):
            value = control.get("value", "on") if control.has_attr("checked") else None
        else:
            value = control.get("value", "")
        if value is not None:
            data.setdefault(control["name"], []).append(value)
    return data


@dataclass
class Press:
    client: Client
    url: str
    data: dict
    done: Callable[[], int]
    replies: list = field(default_factory=list)

    def send(self, headers=None, **more):
        data = self.data | more
        for value in data.values():
            if isinstance(value, SimpleUploadedFile):
                value.seek(0)
        if self.url.startswith("/api/"):
            headers = {"Idempotency-Key": "k"} | (headers or {})
            self.replies.append(self.client.post(self.url, data, content_type="application/json", headers=headers))
        else:
            self.replies.append(self.client.post(self.url, data, headers=headers))
        return self.replies[-1]


@dataclass(frozen=True)
class Case:
    route: str
    allowed: str
    prepare: Callable[[Scene, str], Press]

    @property
    def name(self):
        return self.prepare.__name__


POSTS = []


def post(route, allowed):
    def register(prepare):
        POSTS.append(Case(route, allowed, prepare))
        return prepare

    return register


def press_for_reply(scene, who, data, text):
    """For a POST that stores nothing, and whose whole effect is its reply."""
    press = scene.press(who, data, lambda: int(any(text in reply.text for reply in press.replies)))
    return press


def named(model, name):
    return model.objects.filter(name__startswith=name).count


def sheet_file(name):
    return SimpleUploadedFile("sheet.json", json.dumps(person(name)).encode())


# Accounts


@post("sign-in", ALL)
def sign_in(scene, who):
    user = User.objects.create_user("keeper", password=PASSWORD)
    data = {"username": "keeper", "password": PASSWORD}
    press = scene.press(who, data, lambda: int(press.client.session.get("_auth_user_id") == str(user.pk)))
    return press


@post("sign-up", GUESTS)
def sign_up(scene, who):
    data = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}
    return scene.press(who, data, User.objects.filter(username="newcomer").count)


@post("sign-out", SIGNED_IN)
def sign_out(scene, who):
    client = scene.client(who)
    cookie = client.cookies.get(settings.SESSION_COOKIE_NAME)
    key = cookie and cookie.value
    return Press(client, scene.address, {}, lambda: int(bool(key) and not Session.objects.filter(pk=key).exists()))


@post("account", ACCOUNTS)
def change_password(scene, who):
    data = {"old_password": "a password", "new_password1": PASSWORD, "new_password2": PASSWORD}
    return scene.press(who, data, lambda: sum(user.check_password(PASSWORD) for user in User.objects.all()))


@post("account-delete", SIGNED_IN)
def delete_account(scene, who):
    Member.objects.filter(pk=scene.lost.member.pk).update(is_gm=True)  # the only GM may not go
    users = User.objects.count()
    return scene.press(who, {"confirm": "delete"}, lambda: users - User.objects.count())


# Campaigns and seats


@post("demo", ALL)
def demo(scene, who):
    return scene.press(who, {}, Campaign.objects.filter(is_demo=True).count)


@post("campaign-new", ACCOUNTS)
def start_campaign(scene, who):
    return scene.press(who, {"name": "Fresh", "game_id": "silhouette", "gm_name": "G"}, named(Campaign, "Fresh"))


@post("join", STRANGERS)
def join(scene, who):
    return scene.press(who, {"name": "Newcomer"}, named(Member, "Newcomer"))


@post("seat", "owner other outsider nobody")
def take_seat(scene, who):
    return scene.press(
        who, {}, Member.objects.filter(name="Lost", user__isnull=False).exclude(user=scene.lost.user).count
    )


@post("seat-request", STRANGERS)
def ask_for_seat(scene, who):
    return scene.press(who, {}, SeatRequest.objects.count)


@post("seat-request-answer", GM)
def let_back_in(scene, who):
    return scene.press(who, {}, Member.objects.filter(name="Lost", user=scene.outsider.user).count)


@post("seat-request-answer", GM)
def turn_away(scene, who):
    return scene.press(who, {"turn-away": ""}, SeatRequest.objects.filter(turned_away=True).count)


@post("member-role", GM)
def make_a_gm(scene, who):
    return scene.press(who, {"role": "gm"}, Member.objects.filter(name="Owner", is_gm=True).count)


@post("member-remove", OWNERS)
def remove_member(scene, who):
    return scene.press(who, {}, Character.objects.filter(owner=scene.owner.user).count)  # the copy that they keep


@post("member-link", OWNERS)
def make_seat_link(scene, who):
    return scene.press(who, {}, SeatLink.objects.filter(member=scene.owner.member).count)


@post("link-reset", GM)
def replace_invite(scene, who):
    data = scene.form(f"form[action='{scene.address}']", "people")
    return scene.press(who, data, Campaign.objects.exclude(invite_token=scene.campaign.invite_token).count)


@post("settings", GM)
def rename_campaign(scene, who):
    return scene.press(who, scene.form("[name=harm]", "settings") | {"name": "Renamed"}, named(Campaign, "Renamed"))


@post("house-rules", GM)
def save_house_rules(scene, who):
    typed = scene.form("[name=style]", "house-rules") | {"style": "gritty"}
    preview = BeautifulSoup(scene.gm.post("house-rules", **typed).text, "html.parser")
    data = untouched(preview.select_one("[name=save]")) | {"save": ""}
    return scene.press(who, data, Campaign.objects.filter(house_rules__style="gritty").count)


@post("campaign-keep", GM)
def keep_demo(scene, who):
    scene.set(is_demo=True)
    return scene.press(who, {}, Campaign.objects.filter(is_demo=False).count)


@post("campaign-delete", GM)
def delete_campaign(scene, who):
    return scene.press(who, {}, Character.objects.filter(owner=scene.owner.user).count)  # the copy that they keep


@post("campaign-restore", GM)
def restore_campaign(scene, who):
    scene.set(deleted_at=timezone.now())
    return scene.press(who, {}, Campaign.objects.filter(deleted_at=None).count)


@post("connections", GM)
def connect_discord(scene, who):
    return scene.press(who, {"url": "https://discord.com/api/webhooks/123/a-token"}, Webhook.objects.count)


@post("connections", GM)
def disconnect_discord(scene, who):
    Webhook.objects.create(campaign=scene.campaign, path="123/a-token", sent=0)
    return scene.press(who, {"off": ""}, lambda: 1 - Webhook.objects.count())


@post("connections", MEMBERS)
def make_token(scene, who):
    return scene.press(who, {"name": "Dice bot"}, named(Token, "Dice bot"))


# Characters


@post("character-new", ALL)
def build_character(scene, who):
    return scene.press(who, {"name": "Fresh"}, named(Character, "Fresh"))


@post("character-join", MEMBERS)
def build_character_at_table(scene, who):
    return scene.press(who, {"name": "Fresh"}, named(Character, "Fresh"))


@post("character-bring", MEMBERS)
def bring_character(scene, who):
    getattr(scene, who, scene.outsider).client.post("/characters/new/silhouette/", {"name": "Spare"})
    data = {"character": Character.objects.get(name="Spare").pk}
    return scene.press(who, data, scene.campaign.characters.filter(name__startswith="Spare").count)


@post("import", ALL)
def import_character(scene, who):
    return scene.press(who, {"file": sheet_file("Fresh")}, named(Character, "Fresh"))


@post("table-import", MEMBERS)
def import_character_at_table(scene, who):
    return scene.press(who, {"file": sheet_file("Fresh")}, named(Character, "Fresh"))


@post("table-import", GM)
def add_previewed_rows(scene, who):
    preview = BeautifulSoup(scene.gm.post("table-import", cells="name\tAGI\nFresh\t1").text, "html.parser")
    return scene.press(who, untouched(preview.select_one("[name=confirmed]")), named(Character, "Fresh"))


SCIENCE = {"name": "Rally", "source": "psi-cell", "type": "support", "difficulty": 1, "points_change": 2}


@post("own-library", ALL)
def invent_own_science(scene, who):
    return scene.press(who, SCIENCE, Invention.objects.count)


@post("library", MEMBERS)
def invent_science(scene, who):
    return scene.press(who, SCIENCE, Invention.objects.count)


@post("roster", GM)
def add_enemy(scene, who):
    data = {"start": "guard", "name": "Fresh", "count": 1, "visibility": "hidden"}
    return scene.press(who, data, named(Character, "Fresh"))


@post("builder", OWNERS)
def change_field(scene, who):
    return scene.press(who, {"field": "notes", "value": "Tall", "was": ""}, scene.hero_is(notes="Tall"))


@post("gear", OWNERS)
def add_gear(scene, who):
    data = {"change": "create", "kind": "gear", "name": "Rope"}
    return scene.press(who, data, lambda: sum(item.quantity for item in scene.sheet(scene.hero).gear))


@post("gear", OWNERS)
def hand_gear_over(scene, who):
    scene.gm.do("gear", scene.hero, change="create", kind="gear", name="Flare", quantity=5)
    data = {"change": "hand-over", "kind": "gear", "item": "Flare", "quantity": 1, "receiver": scene.friend.pk}
    return scene.press(who, data, lambda: sum(item.quantity for item in scene.sheet(scene.friend).gear))


@post("experience", OWNERS)
def spend_experience(scene, who):
    scene.gm.do("step", step="award-xp", xp=30)
    data = scene.form("[name=xp]", "experience", scene.hero, field="level/notice")
    return scene.press(who, data, lambda: len(scene.sheet(scene.hero).purchases))


@post("portrait", OWNERS)
def set_portrait(scene, who):
    picture = io.BytesIO()
    Image.new("RGB", (90, 60), "red").save(picture, "JPEG")
    data = {"portrait": SimpleUploadedFile("me.jpg", picture.getvalue())}
    return scene.press(who, data, scene.hero_is(portrait_stamp__isnull=False))


@post("manage", GM)
def tag_character(scene, who):
    data = scene.form("[name=tags]", "manage", scene.hero) | {"tags": "boss"}
    return scene.press(who, data, scene.hero_is(tags=["boss"]))


@post("secrets", GM)
def prepare_secret(scene, who):
    data = {"field": "thoughts", "was": "", "value": "The code is 4417."}
    return scene.press(who, data, scene.hero.secrets.count)


@post("object-new", GM)
def add_object(scene, who):
    data = {"name": "Knife", "strong-impressions": "Rage."}
    return scene.press(who, data, scene.campaign.characters.filter(kind="object").count)


@post("character-ready", OWNERS)
def make_ready(scene, who):
    scene.gm.do("character-reopen", scene.hero)
    return scene.press(who, {}, scene.hero_is(ready=True))


@post("character-reopen", GM)
def reopen(scene, who):
    return scene.press(who, {}, scene.hero_is(ready=False))


@post("character-waive", GM)
def waive(scene, who):
    scene.gm.change(scene.hero, "AGI", "2")
    return scene.press(who, {"problem": "cp:-2", "reason": "A veteran"}, scene.hero_is(waivers__has_key="cp:-2"))


@post("character-visibility", GM)
def set_visibility(scene, who):
    return scene.press(who, {"visibility": "stage", "was": "open"}, scene.hero_is(visibility="stage"))


@post("character-duplicate", GM)
def duplicate(scene, who):
    return scene.press(who, {"count": 1}, named(Character, "Telepath "))


@post("character-delete", OWNERS)
def delete_character(scene, who):
    return scene.press(who, {}, scene.hero_is(deleted_at__isnull=False))


@post("character-restore", OWNERS)
def restore_character(scene, who):
    Character.objects.filter(pk=scene.hero.pk).update(deleted_at=timezone.now())
    return scene.press(who, {}, scene.hero_is(deleted_at=None))


# Play


@post("roll", OWNERS)
@post("api:rolls", OWNERS)
def roll(scene, who):
    return scene.press(who, {"actor": scene.hero.ref, "action": "attribute-roll"}, scene.logged(Kind.ROLL))


@post("api:odds", OWNERS)
def ask_odds(scene, who):
    return press_for_reply(scene, who, {"actor": scene.hero.ref, "action": "attribute-roll"}, '"outcomes"')


@post("forecast", GM)
def forecast(scene, who):
    data = {"who": [scene.hero.ref, scene.foe.ref], "stop": ""}
    return press_for_reply(scene, who, data, 'id="forecast"')


@post("note", MEMBERS)
def add_note(scene, who):
    return scene.press(who, {"text": "Hello"}, scene.logged(Kind.NOTE))


@post("api:messages", MEMBERS)
def send_message(scene, who):
    return scene.press(who, {"text": "Hello", "to": [str(scene.other.member.pk)]}, scene.logged(Kind.NOTE))


@post("note", GM)
def start_evening(scene, who):
    return scene.press(who, {"text": "The docks", "evening": ""}, scene.logged(Kind.EVENING))


@post("journal", GM)
def start_evening_in_the_journal(scene, who):
    return scene.press(who, {"name": "The docks"}, scene.logged(Kind.EVENING))


@post("journal-recap", GM)
def publish_recap(scene, who):
    data = {"text": "It rained.", "was": fingerprint(""), "change": "publish"}
    return scene.press(who, data, scene.campaign.recaps.filter(published="It rained.").count)


@post("journal-note", MEMBERS)
def keep_journal_note(scene, who):
    return scene.press(who, {"text": "Ask Dave.", "was": fingerprint("")}, scene.campaign.journal_notes.count)


@post("accept", OWNERS)
def accept_harm(scene, who):
    return scene.press(who, {"ref": scene.hero.pk}, scene.logged(Kind.ACCEPT))


@post("reply", GM)
def answer_a_roll(scene, who):
    return scene.press(who, {"text": "He is bluffing"}, scene.logged(Kind.REPLY))


@post("dismiss", GM)
def dismiss_a_question(scene, who):
    return scene.press(who, {}, Entry.objects.filter(dismissed=True).count)


@post("share", OWNERS)
def share_a_question(scene, who):
    asked = scene.owner.do("roll", actor=scene.hero.pk, action="attribute-roll", question="Is it locked?")
    return Press(scene.client(who), scene.url("share", asked), {}, scene.logged(Kind.SHARE))


@post("reroll", OWNERS)
def roll_a_fumble_again(scene, who):
    lucky = scene.add(person("Felix", traits=["lucky"]), scene.owner)
    scene.dice(1, 1)
    scene.arguments["entry_id"] = scene.gm.roll(lucky, "attribute-roll").uuid
    return scene.press(who, {}, scene.logged(Kind.OVERRULE))


@post("undo", GM)
def undo(scene, who):
    return scene.press(who, {}, scene.logged(Kind.UNDO))


@post("reveal", GM)
def reveal(scene, who):
    return scene.press(who, {}, scene.logged(Kind.REVEAL))


@post("overrule", GM)
def overrule(scene, who):
    data = scene.form("form", "overrule", scene.attack) | {"outcome": "failure"}
    return scene.press(who, data, scene.logged(Kind.OVERRULE))


@post("call", GM)
def call_for_roll(scene, who):
    return scene.press(who, {"action": "attribute-roll", "who": scene.hero.pk}, scene.logged(Kind.CALL))


@post("answer", OWNERS)
def answer_call(scene, who):
    scene.gm.do("call", action="attribute-roll", who=scene.hero.pk)
    scene.arguments["pending_id"] = Pending.objects.get().pk
    return scene.press(who, {"ref": scene.hero.pk}, scene.logged(Kind.ANSWER))


@post("api:defend", OWNERS)
def defend(scene, who):
    scene.set(defenders_roll=True)
    scene.gm.roll(scene.foe, "weapon-attack", scene.hero)
    chosen = {"attack": str(Pending.objects.get().pk), "character": scene.hero.ref, "defence": {"using": "defense"}}
    return scene.press(who, chosen, scene.logged(Kind.ROLL))


@post("roster-change", GM)
def archive_several(scene, who):
    return scene.press(who, {"change": "archive", "who": scene.hero.pk}, scene.hero_is(archived=True))


@post("step", GM)
def award_experience(scene, who):
    return scene.press(who, {"step": "award-xp", "xp": 1}, lambda: scene.sheet(scene.hero).sum_of("xp"))


@post("encounter", GM)
def start_encounter(scene, who):
    return scene.press(who, {"move": "start", "who": scene.hero.pk}, scene.logged(Kind.STEP))


@post("prepare", GM)
def make_scene(scene, who):
    return scene.press(who, {"name": "The depot"}, scene.campaign.scenes.count)


@post("prepare-manage", GM)
def copy_scene(scene, who):
    return scene.press(who, {"change": "copy"}, lambda: scene.campaign.scenes.count() - 1)


@post("prepare-scene", GM)
def write_scene_notes(scene, who):
    data = {"field": "scene//gm_notes", "was": "", "value": "Cold."}
    return scene.press(who, data, scene.campaign.scenes.filter(gm_notes="Cold.").count)


@post("prepare-scene", GM)
def add_enemy_to_scene(scene, who):
    data = scene.form("#add-enemies", "prepare-scene", scene.prepared) | {"change": "add-enemies"}
    return scene.press(who, data, scene.prepared.cast.count)


@post("prepare-scene", GM)
def drag_place(scene, who):
    place = place_add(viewer=scene.gm.viewer, scene=scene.prepared)
    data = scene.form("#plan-editor", "prepare-scene", scene.prepared)
    data |= {"place": place.pk, "was_x_m": 0, "was_y_m": 0, "x_m": 7, "y_m": 3}
    return scene.press(who, data, scene.prepared.places.filter(x_m=7).count)


@post("handout", GM)
def hand_out(scene, who):
    data = {"title": "The depot", "text": "A plan.", "description": "", "to": "everyone", "picture": map_file()}
    return scene.press(who, data, scene.logged(Kind.NOTE))


@post("dossier-note", "owner")
def write_in_dossier(scene, who):
    return scene.press(who, {"subject": scene.foe.pk, "text": "Shifty.", "was": ""}, scene.hero.dossier_notes.count)


@post("stage", GM)
def stage_scene(scene, who):
    return scene.press(who, {"scene": prepared(scene, "The depot").pk}, scene.logged(Kind.STEP))


@post("presence", GM)
def send_off(scene, who):
    return scene.press(who, {"off": scene.foe.pk}, scene.logged(Kind.TURN))


@post("turn-end", OWNERS)
def end_own_turn(scene, who):
    scene.gm.do("encounter", move="start", who=[scene.hero.pk, scene.friend.pk])
    scene.gm.do("encounter", move="next")
    return scene.press(who, {"round": 1}, lambda: scene.campaign.entries.filter(actor=scene.friend.ref).count())


@post("condition-end", OWNERS)
def stop_maintaining(scene, who):
    adept = scene.add(every_power(), scene.owner)
    scene.dice(1, 1, 1)
    scene.owner.roll(adept, "force-fields.screen", scene.hero)
    badge = next(badge for badge in visible_cast(scene.owner.viewer)[adept.ref].badges if "Maintaining" in badge.text)
    scene.arguments["character_id"] = adept.pk
    return scene.press(who, {"condition": badge.tag}, scene.logged(Kind.ROLL))


@post("level-up", GM)
def level_up(scene, who):
    return scene.press(who, scene.form("#level-up", "level-up"), lambda: scene.sheet(scene.hero).level - 3)


@post("level-picks", OWNERS)
def make_pick(scene, who):
    scene.gm.do("level-up", who=scene.hero.pk)
    data = scene.form("#pick", "level-picks", scene.hero) | {"ability": "quick-strike-1"}
    return scene.press(who, data, scene.logged(Kind.STEP))


@post("level-picks", OWNERS)
def pass_up_pick(scene, who):
    scene.gm.do("level-up", who=scene.hero.pk)
    data = scene.form("#pass-up", "level-picks", scene.hero) | {"pass": ""}
    return scene.press(who, data, scene.logged(Kind.STEP))
