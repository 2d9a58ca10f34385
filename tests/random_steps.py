"""Random steps of every kind at a table. A step may be refused, as a careless person's would be."""

from django.db.models import Q

from characters.access import CharacterAccess
from characters.models import Character
from characters.roster import condition_tag
from characters.seen import fingerprint
from characters.services import character_update
from tests.ground import random_move
from tests.levelling import try_pick
from tests.pictures import map_file
from tests.random_gear import random_gear_change
from tests.sheets import bot, every_power, morph, person
from tests.staging import random_stage_move
from tests.table import Table

VAN = person("Van", kind="vehicle", size=3, armor=15, weapons=[{"id": "anti-armor-gun"}])


def crowded_table(game):
    """With a character of each visibility, and a player's that has every kind of power."""
    table = Table(game)
    table.set(spectator_token="spectating")
    if game == "silhouette":
        adept, spy = every_power("Adept", WIL=2, CRE=2), every_power("Spy", WIL=2, CRE=2)
        weapons, armor = [{"id": "light-rifle"}, {"id": "autoshotgun"}, {"id": "taser"}], [{"id": "chain-mail"}]
        adept["traits"] += [{"id": "lucky"}, {"id": "phobia", "points": -1}]
        adept |= {"weapons": weapons}
        brute = person("Brute", {"defense": 1, "small-arms": 3}, weapons=weapons, armor_items=armor)
    else:
        sciences = ["boomerang-surge", "combat-cells-1", "disjoinment-a", "blast-nexus-1"]
        adept, spy, brute = morph("Adept", sciences=sciences, level=3), morph("Spy", sciences=sciences), bot("Brute")
    table.adept = table.add(adept, table.owner)
    table.spy, table.brute = table.add(spy, visibility="hidden"), table.add(brute, visibility="stage")
    return table


class RandomSteps:
    def __init__(self, table, random):
        self.table, self.random, self.gm = table, random, table.gm

    def anyone(self):
        return self.random.choice(list(Character.objects.filter(campaign=self.table.id).existing()))

    def player_of(self, character):
        players = [who for who in (self.table.owner, self.table.other) if who.member.pk == character.seat_id]
        return self.random.choice([self.gm, *players, *players])

    def recent_entry(self, **which):
        entries = self.table.campaign.entries.filter(**which).order_by("-seq")[:5]
        return self.random.choice(list(entries)) if entries else None

    def roll(self):
        campaign, actor = self.table.campaign, self.anyone()
        sheet = self.table.sheet(actor)
        actions = campaign.game.actions(sheet, campaign.rules)
        attacks = [action for action in actions if action.tactics(sheet)]
        action = self.random.choice(self.random.choice([actions, attacks or actions]))
        has_modifier = any(option.id == "modifier" for option in action.options(sheet, campaign.rules))
        self.player_of(actor).try_roll(
            actor,
            action.id,
            *[self.anyone()][: action.targets[1]],
            audience=self.random.choice(["auto", "public", "private", "blind"]),
            **({"modifier": self.random.choice([0, 4])} if has_modifier else {}),
        )

    def reload(self):
        actor = self.random.choice([self.table.adept, self.table.brute])
        self.player_of(actor).try_roll(actor, "reload", audience=self.random.choice(["auto", "private", "blind"]))

    def change_gear(self):
        if self.table.campaign.game_id == "silhouette":
            holder = self.random.choice([self.table.adept, self.table.brute, self.anyone()])
            typed, _ = random_gear_change(self.random, self.table.sheet(holder), self.anyone())
            self.player_of(holder).post("gear", holder, **typed)

    def use_vehicle(self):
        """The first such step brings the van. A Psi Morphs table has none."""
        campaign, someone = self.table.campaign, self.anyone()
        if not campaign.game.carriers:
            return
        if not (van := campaign.characters.existing().filter(kind="vehicle").first()):
            self.table.add(VAN, visibility=self.random.choice(["stage", "open"]))
            return
        who, audience = self.player_of(someone), self.random.choice(["auto", "auto", "private", "blind"])
        match self.random.choice(["get-in", "get-in", "get-out", "drive", "fire", "damage"]):
            case "get-in":
                who.try_roll(someone, "get-in", van, audience=audience)
            case "get-out":
                who.try_roll(someone, "get-out", audience=audience)
            case "drive":
                character_update(
                    access=CharacterAccess(van, self.gm.viewer), driver=None if someone == van else someone
                )
            case "fire":
                who.try_roll(someone, "mounted-weapon.anti-armor-gun", self.anyone(), aboard=van, audience=audience)
            case "damage":
                self.gm.try_roll(van, "set-damage", light=self.random.randrange(4))

    def play_with_fire(self):
        adept, bearer = self.table.adept, self.anyone()
        match self.random.choice(["set", "ignite", "douse", "dampen"]):
            case "set":
                self.gm.try_roll(bearer, "set-fire", intensity=self.random.randrange(6))
            case "ignite":
                self.gm.try_roll(adept, "pyrokinesis.ignite", bearer, burns_on="on")
            case "douse":
                self.player_of(adept).try_roll(adept, "pyrokinesis.douse", bearer)
            case "dampen":
                self.player_of(adept).try_roll(adept, "electrokinesis.dampen-attack", bearer)

    def give_condition(self):
        self.gm.try_roll(
            self.anyone(),
            "give-condition",
            *[self.anyone(), self.anyone()][: self.random.randrange(3)],
            audience=self.random.choice(["auto", "private"]),
            name=self.random.choice(["Prone", "Blessed"]),
            modifier=self.random.choice(["", -2, 3]),
            duration=self.random.choice(["", 1, 2]),
        )

    def mend(self):
        """A wound, first aid for it and weeks of healing, of which any may be left out."""
        patient, audience = self.anyone(), self.random.choice(["auto", "private", "blind"])
        if self.random.random() < 0.7:
            self.gm.try_roll(patient, "set-wounds", deep=self.random.randint(1, 3))
        if self.random.random() < 0.7:
            self.table.owner.try_roll(self.table.adept, "first-aid", patient, modifier=4, audience=audience)
        if self.random.random() < 0.4:
            self.gm.post("step", step="pass-time", span="week", count=self.random.randint(1, 4))

    def dominate(self):
        telepath = self.random.choice([self.table.adept, self.table.spy])
        order = {"order": "Kneel", "duration": "minute", "tell_target": self.random.random() < 0.5, "modifier": 6}
        self.player_of(telepath).try_roll(telepath, "domination", self.anyone(), **order)

    def try_luck(self):
        """An unskilled roll fumbles about one time in three."""
        adept, lucky = self.table.adept, self.random.choice(["", "", "reroll", "flip"])
        audience = self.random.choice(["auto", "private", "blind"])
        self.table.owner.try_roll(adept, "close-attack", self.anyone(), audience=audience, phobia="on", lucky=lucky)
        if entry := self.table.campaign.entries.filter(actor=adept.ref).order_by("seq").last():
            self.table.owner.post("reroll", entry)

    def new_evening(self):
        self.gm.post("note", text="Another night", evening="")

    def accept(self):
        if entry := self.recent_entry(effects__status="waiting"):
            self.gm.post("accept", entry, ref=entry.effects.filter(status="waiting").first().target)

    def overrule(self):
        if entry := self.recent_entry(kind__in=["roll", "answer"], actor__gt=""):
            outcome = self.random.choice(["as-rolled", "success", "failure"])
            self.gm.post("overrule", entry, outcome=outcome, damage=self.random.choice(["", 15]))

    def reveal(self):
        if entry := self.recent_entry(kind__in=["roll", "answer"], revealed=False):
            self.gm.post("reveal", entry)

    def undo(self):
        if entry := self.recent_entry(undone=False):
            self.gm.post("undo", entry)

    def call(self):
        action, audience = self.table.campaign.game.called_rolls[0], self.random.choice(["public", "private", "blind"])
        self.gm.post("call", action=action, audience=audience, who=[self.table.hero.pk, self.table.friend.pk])

    def answer(self):
        if pending := self.table.campaign.pending.first():
            what = self.random.choice([{"ref": next(iter(pending.waiting))}] * 4 + [{"cancel": ""}])
            self.gm.post("answer", pending, **what)

    def encounter(self):
        everyone = list(self.table.campaign.characters.in_play().values_list("pk", flat=True))
        if self.gm.post("encounter", move="start", who=everyone).status_code == 422:
            others = ["roll", "earlier", "leave", "join", "group", "split", "back", "end"]
            move = self.random.choice(["next"] * 6 + others)
            self.gm.post("encounter", move=move, who=self.anyone().pk)

    def stage(self):
        random_stage_move(self.table, self.random, list(self.table.campaign.characters.existing()))

    def move(self):
        if not self.table.campaign.scenes.exists():
            self.stage()
        random_move(self.table, self.random, list(self.table.campaign.characters.existing()), self.player_of)

    def table_step(self):
        step = self.random.choice(self.table.campaign.game.table_steps)
        self.gm.post("step", step=step.id, who=[self.table.hero.pk, self.table.adept.pk])

    def level_up(self):
        if self.table.campaign.game.has_levels:
            self.gm.post("level-up", who=[self.table.hero.pk, self.anyone().pk], hp=self.random.choice([0, 3]))
        else:
            self.gm.post("step", step="award-xp", xp=2, reason="For daring")

    def pick(self):
        if waiting := self.table.campaign.characters.in_play().filter(conditions__kind="pick").first():
            try_pick(self.player_of(waiting), waiting, self.random.randrange(99))

    def end_condition(self):
        character = self.anyone()
        if conditions := [condition for condition in self.table.sheet(character).conditions if condition.label]:
            tag = condition_tag(self.random.choice(conditions))
            self.player_of(character).post("condition-end", character, condition=tag)

    def note(self):
        self.random.choice([self.gm, self.table.owner]).post("note", text=f"Note {self.random.randrange(99)}")

    def whisper(self):
        """To anyone whom the box offers, as anyone."""
        table, speaker = self.table, self.anyone()
        who = self.player_of(speaker)
        links = [offer.value for offer in who.get("table").context["table"].link_offers]
        to = self.random.choice(["everyone", "gm", table.owner.member.pk, table.other.member.pk, *links, *links])
        text = self.random.choice(["Psst", "Psst", "/r 2d6"])
        who.post("note", text=text, to=to, speaker=self.random.choice(["", speaker.pk]))

    def link_minds(self):
        telepath = self.random.choice([self.table.adept, self.table.spy])
        options = {"duration": "minute", "modifier": 6, "willing": "on"}
        audience = self.random.choice(["auto", "public", "blind"])
        minds = dict.fromkeys([self.table.friend, self.anyone()])
        self.gm.try_roll(telepath, "mental-communication", *minds, audience=audience, **options)
        self.whisper()

    def ask(self):
        actor, audience = self.table.adept, self.random.choice(["public", "private", "blind"])
        roll = {"action": "free-roll", "o-formula": "d6"}
        if self.table.campaign.game.layers:
            roll = {"action": "mind-reading", "targets": [self.anyone().pk], "o-modifier": 4}
        question = self.random.choice(["", "Why?", "Who?"])
        self.player_of(actor).post("roll", actor=actor.pk, audience=audience, question=question, **roll)

    def reply(self):
        if roll := self.recent_entry(wants_reply=True) or self.recent_entry(kind__in=["roll", "answer"]):
            about = self.random.choice([{}, {}, {"subject": self.anyone().pk}])
            self.gm.post(self.random.choice(["reply", "reply", "reply", "dismiss"]), roll, text="Because", **about)

    def share(self):
        if entry := self.recent_entry(undone=False, **self.random.choice([{"kind": "reply"}, {"question__gt": ""}])):
            self.random.choice([self.gm, self.table.owner]).post("share", entry)

    def take_back_words(self):
        if entry := self.recent_entry(kind__in=["reply", "share", "note"], undone=False):
            self.gm.post("undo", entry)

    def prepare_secret(self):
        asked = self.recent_entry(wants_reply=True, targets__len__gt=0)
        holder = Character.objects.get(pk=asked.targets[0]) if asked else self.anyone()
        self.gm.post("secrets", holder, field="thoughts", value=f"Thought {self.random.randrange(99)}", was="")

    def hand_out(self):
        to, picture = self.random.choice(["everyone", "players"]), self.random.choice(["", map_file((300, 200))])
        self.gm.post("handout", title="A map", text="Old", picture=picture, to=to, players=self.table.other.member.pk)

    def write_in_private(self):
        owner, text = self.table.owner, f"Hunch {self.random.randrange(99)}"
        owner.post("dossier-note", self.table.adept, subject=self.anyone().pk, text=text, was="")
        owner.post("journal-note", "opening", text=text, was=fingerprint(""))
        self.gm.post("journal-recap", "opening", text=text, was=fingerprint(""), change="save")

    def edit(self):
        number = "armor" if self.table.campaign.game_id == "silhouette" else "level"
        field = self.random.choice(["name", "notes", "private_notes", number])
        self.gm.change(self.anyone(), field, str(self.random.randint(1, 9)))

    def show_or_hide(self):
        self.gm.post("character-visibility", self.anyone(), visibility=self.random.choice(["hidden", "stage", "open"]))

    def add_enemy(self):
        start = self.table.campaign.game.presets.enemies[0].id
        self.gm.post("roster", start=start, count=1, visibility=self.random.choice(["hidden", "stage"]))

    def delete_or_restore(self):
        if deleted := self.table.campaign.characters.filter(~Q(deleted_at=None)).first():
            self.gm.post("character-restore", deleted)
        else:
            self.gm.post("character-delete", self.anyone())

    def archive_or_bring_back(self):
        character = self.anyone()
        character_update(access=CharacterAccess(character, self.gm.viewer), archived=not character.archived)

    def hand_over(self):
        character, seat = self.anyone(), self.random.choice(["", self.table.other.member.pk])
        seen = {"initial-seat": character.seat_id or "", "initial-visibility": character.visibility}
        self.gm.post("manage", character, seat=seat, visibility=character.visibility, **seen)

    def settings(self):
        self.table.set(
            name=f"Night {self.random.randrange(9)}",
            harm=self.random.choice(["players-accept", "at-once", "all-wait"]),
            defenders_roll=self.random.random() < 0.5,
            physical_dice=self.random.random() < 0.5,
        )

    def seat_someone(self):
        self.table.join(f"Guest {self.table.campaign.members.count()}")

    WEIGHTS = {
        **{"stage": 7, "move": 8, "try_luck": 3, "new_evening": 1},
        **{"level_up": 2, "pick": 2, "change_gear": 5, "use_vehicle": 6, "play_with_fire": 3},
        **{"whisper": 3, "link_minds": 2, "ask": 4, "reply": 4, "share": 3, "take_back_words": 2},
        **{"prepare_secret": 1, "hand_out": 1, "write_in_private": 1},
        **{"give_condition": 2, "mend": 2, "dominate": 2},
        **{"roll": 12, "encounter": 6, "undo": 4, "overrule": 3, "reveal": 3, "accept": 3, "answer": 3},
        **dict.fromkeys(
            ["call", "table_step", "end_condition", "note", "edit", "show_or_hide", "add_enemy", "reload"], 1
        ),
        **dict.fromkeys(["delete_or_restore", "archive_or_bring_back", "hand_over", "settings", "seat_someone"], 1),
    }

    def take(self):
        """Takes one, and returns its name."""
        (name,) = self.random.choices(list(self.WEIGHTS), list(self.WEIGHTS.values()))
        getattr(self, name)()
        return name


class MostlyTalk(RandomSteps):
    WEIGHTS = {
        **{"ask": 6, "reply": 6, "share": 6, "take_back_words": 4, "whisper": 3, "link_minds": 3},
        **{"prepare_secret": 2, "hand_out": 2, "write_in_private": 1, "undo": 2, "overrule": 2, "reveal": 2},
        **dict.fromkeys(["show_or_hide", "hand_over", "delete_or_restore", "edit"], 1),
    }
