"""A table with a different word planted in every field that holds a secret, and who may read each."""

import base64
import re
from typing import NamedTuple

from characters.services import secrets_prepare
from play.models import HandoutPicture, Pending
from tests import journal
from tests.pictures import map_file
from tests.sheets import every_power, morph, person
from tests.table import Table

MARKUP = "<u id=x>"  # it follows each word, and must never reach a page as it is
PICTURE = "picture"
_PLANTED = re.compile(rb"zq([a-z]+)", re.IGNORECASE)
_RANDOM = re.compile(rb"[\w+/=-]{32,}")  # tokens and pictures, which can spell anything


class Actions(NamedTuple):
    check: str  # it has no target
    probe: str  # questions are asked with it
    stun: str
    attack: str


ACTIONS = {
    "silhouette": Actions("attribute-roll", "mind-reading", "mental-stun", "close-attack"),
    "psi-morphs": Actions(
        "attribute-check", "standard-psi-cell-hindrance", "standard-psi-energy-hindrance", "standard-psi-energy-attack"
    ),
}


def word(name):
    return f"Zq{name}"


class PlantedTable(Table):
    """The owner asks questions, and the other player is whispered to.

    In Silhouette the owner also reads minds, and is in a link with the third player.
    """

    def __init__(self, game):
        super().__init__(game)
        self.has_telepathy = game == "silhouette"
        self.someone, adept = (person, every_power) if self.has_telepathy else (morph, morph)
        self.actions = ACTIONS[game]
        self.set(spectator_token="spectating")
        self.readers = {}  # by secret: the players who may read it, and "spectator". Every GM may
        self.third = self.join("Third")
        self.seer, self.bystander = self.add(adept("Seer"), self.owner), self.add(self.someone("Bea"), self.third)
        self.spy = self.add(self.someone(self.plant("hiddenname")), visibility="hidden")
        self._talk()
        if self.has_telepathy:
            self._prepare_layers()
            self._link_minds()
        else:
            self.with_the_spy = self.gm.roll(self.seer, self.actions.attack, self.spy, audience="private")
        self._ask()
        self._hand_out()
        self._write()

    def plant(self, name, *readers):
        self.readers[name] = set(readers)
        return f"{word(name)} {MARKUP}"

    def let_read(self, names, *readers):
        for name in names.split():
            self.readers[name] |= set(readers)

    def keep_from(self, names, *readers):
        for name in names.split():
            self.readers[name] -= set(readers)

    def may_read(self, who):
        return {name for name, readers in self.readers.items() if who in readers}

    def found_in(self, content):
        """The secrets in some bytes."""
        names = {name.decode().lower() for name in _PLANTED.findall(_RANDOM.sub(b"", content))} & set(self.readers)
        return names | {PICTURE} if any(picture in content for picture in self.pictures) else names

    def _prepare_layers(self):
        """On a player's own character too."""
        impressions = {"strong-impressions": self.plant("impression")}
        self.gm.do("object-new", name=self.plant("objectname"), hidden="on", **impressions)
        knife = self.add(person("Knife", kind="object"), visibility="stage")
        for holder, prefix in ((self.foe, "foe"), (self.seer, "own"), (knife, "knife")):
            texts = {layer.id: self.plant(prefix + layer.id.replace("-", "")) for layer in holder.layers}
            secrets_prepare(viewer=self.gm.viewer, prepared=[(holder, texts)])

    def _talk(self):
        gm, to_other = self.gm, str(self.other.member.pk)
        self.other.do("note", text=self.plant("togm", "other"), to="gm")
        self.whisper = self.third.do("note", text=self.plant("whisper", "third", "other"), to=to_other)
        self.speaker = self.add(self.someone(self.plant("speaker")), visibility="hidden")
        gm.do("note", text=self.plant("spoken", "other"), to=to_other, speaker=self.speaker.pk)
        gm.do("note", text="A voice in the dark", speaker=self.speaker.pk)

    def _link_minds(self):
        certain = {"duration": "day", "modifier": 20, "waive": "on", "willing": "on", "audience": "private"}
        self.with_the_spy = self.gm.roll(self.seer, "mental-communication", self.bystander, self.spy, **certain)
        self.say_in_link(self.owner, self.plant("link", "owner", "third"))
        self.say_in_link(self.gm, self.plant("lurker", "owner", "third"), speaker=self.spy.pk)

    def say_in_link(self, who, text, **more):
        (offer,) = who.get("table").context["table"].link_offers
        return who.do("note", text=text, to=offer.value, **more)

    def _ask(self):
        gm, owner, self.rolls, self.replies = self.gm, self.owner, {}, {}
        reading = {"actor": self.seer.pk, "action": self.actions.probe, "targets": [self.foe.pk]}
        for audience in ("public", "private", "blind"):
            question, answer = self.plant(f"{audience}question", "owner"), self.plant(f"{audience}answer", "owner")
            self.rolls[audience] = owner.do("roll", question=question, audience=audience, **reading)
            self.replies[audience] = gm.do("reply", self.rolls[audience], text=answer)
        self.of_the_hidden = gm.do(
            "reply", self.rolls["public"], text=self.plant("ofspy", "owner"), subject=self.spy.pk
        )
        gm.do("call", action=self.actions.check, who=[self.friend.pk])
        question = self.plant("calledquestion", "other")
        called = self.other.do("answer", Pending.objects.get(), ref=self.friend.pk, question=question)
        gm.do("reply", called, text=self.plant("calledanswer", "other"))
        self.rolls["gm"] = gm.do("roll", question=self.plant("gmquestion"), audience="private", **reading)
        gm.do("reply", self.rolls["gm"], text=self.plant("gmanswer", "owner"))

    def _hand_out(self):
        words = {field: self.plant(f"handout{field}", "other") for field in ("title", "text", "description")}
        self.handout = self.gm.do("handout", to="chosen", players=[self.other.member.pk], picture=map_file(), **words)
        self.readers[PICTURE], stored = {"other"}, HandoutPicture.objects.get()
        files = [bytes(stored.webp), bytes(stored.preview)]
        self.pictures = [*files, *map(base64.b64encode, files)]

    def _write(self):
        for who, character in (("owner", self.seer), ("other", self.friend)):
            player = getattr(self, who)
            player.do("dossier-note", character, subject=self.foe.pk, text=self.plant(f"{who}dossier", who), was="")
            journal.write(player, "note", "opening", self.plant(f"{who}journal", who))
        journal.write(self.gm, "note", "opening", self.plant("gmjournal"))
        journal.write(self.gm, "recap", "opening", "It rained.", change="publish")
        journal.write(self.gm, "recap", "opening", self.plant("recap"), change="save")
