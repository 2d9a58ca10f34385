"""The samples that release 0.1.0 made, and checks that a campaign still behaves as 0.1.0 said it would."""

import json
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path

from django.db import transaction
from django.test import Client
from django.urls import reverse

from characters.storage import load
from play.encounters.turn_order import load_turn_order
from play.models import StoredEffect

SAMPLES = Path(__file__).with_name("samples") / "0.1.0"


def with_xp_summed(data):
    """0.1.0 listed each award among a character's conditions. A sheet now has their sum."""
    if "conditions" not in data:
        return data
    awards = [each["amount"] for each in data["conditions"] if each["kind"] == "xp"]
    return data | {"xp": sum(awards), "conditions": [each for each in data["conditions"] if each["kind"] != "xp"]}


EXPECTED = json.loads((SAMPLES / "expected.json").read_text(), object_hook=with_xp_summed)
GAMES = list(EXPECTED)


def sample(name):
    return json.loads((SAMPLES / f"{name}.json").read_text())


def state(campaign):
    """Each character's condition and the encounter, in the shape of expected.json."""
    sheets = load(campaign.characters.all())
    found = {
        sheet.name: {
            "status": campaign.game.status(sheet).word,
            "hit_points": getattr(sheet, "hit_points", None),
            "conditions": [each.model_dump(mode="json", exclude_defaults=True) for each in sheet.conditions],
        }
        for sheet in sheets.values()
    }
    turn_order = load_turn_order(campaign)
    text = json.dumps(found | {"encounter": turn_order and turn_order.model_dump(include={"order", "round", "turn"})})
    for ref, sheet in sheets.items():
        text = text.replace(ref, sheet.name)
    return json.loads(text, object_hook=with_xp_summed)


def facts_of_log(log):
    """What a log says happened. Ids differ after an import, and a card's wording is free to improve."""
    return [
        {key: entry[key] for key in ("kind", "time", "by", "actor", "action", "targets", "lines", "effects", "undone")}
        for entry in log["entries"]
    ]


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class OldCampaign:
    """One of the sample campaigns, wherever it now is. `post` sends a form as its GM, and returns the reply."""

    def __init__(self, campaign, post=None):
        self.campaign, self.expected = campaign, EXPECTED[campaign.game_id]
        if post is None:
            client = Client(headers={"HX-Request": "true"})
            client.force_login(campaign.members.get(is_gm=True).user)
            post = client.post
        self.post = post

    def press(self, name, *ids, **data):
        return self.post(reverse(name, args=[self.campaign.pk, *ids]), data=data)

    def refund_purchases(self):
        """An award cannot be undone while it is spent."""
        for character in self.campaign.characters.filter(purchases__refunded=False):
            assert self.post(reverse("experience", args=[character.pk]), data={"refund": 0}).status_code == 302

    def check_undo(self, step, before):
        reply = self.press("undo", self.campaign.entries.get(seq=step["seq"]).uuid)
        assert (step["seq"], reply.status_code) == (step["seq"], 422 if step["refused"] else 204), reply.text
        assert state(self.campaign) == before | step["changes"], f"after undoing entry {step['seq']}"

    def check_each_entry_undoes_alone(self):
        with rolled_back():
            self.refund_purchases()
            for step in self.expected["undone_alone"]:
                with rolled_back():
                    self.check_undo(step, self.expected["state"])

    def check_the_whole_log_undoes(self):
        self.refund_purchases()
        before = self.expected["state"]
        for step in self.expected["undone_newest_first"]:
            self.check_undo(step, before)
            before = before | step["changes"]

    def check_held_and_waiting_harm_lands(self):
        for entry in self.campaign.entries.filter(effects__status="held", kind="roll").distinct().order_by("-seq"):
            assert self.press("reveal", entry.uuid).status_code == 204
        for effect in StoredEffect.objects.filter(campaign=self.campaign, status="waiting"):
            assert self.press("accept", effect.entry.uuid, ref=effect.target).status_code == 204
        landed = state(self.campaign)
        expected = deepcopy(self.expected["state"] | self.expected["revealed_and_accepted"])
        for character in (*landed.values(), *expected.values()):
            if "conditions" in character:  # their order would depend on this machine's clock
                character["conditions"] = sorted(character["conditions"], key=json.dumps)
        assert landed == expected

    def check_the_encounter_goes_on(self):
        for expected in self.expected["next_turns"]:
            assert self.press("encounter", move="next").status_code == 204
            assert state(self.campaign)["encounter"] == expected

    def check_the_call_and_the_attack_can_be_answered(self):
        for pending in self.campaign.pending.all():
            (ref,) = pending.waiting
            assert self.press("answer", pending.pk, ref=ref).status_code == 204
        attack = {"silhouette": "weapon-attack", "psi-morphs": "battle-of-wits"}[self.campaign.game_id]
        defended, answer = self.campaign.entries.order_by("-seq")[:2]
        assert (answer.kind, answer.about.follow_ups.count(), defended.action) == ("answer", 2, attack)
        assert not self.campaign.pending.exists()
