"""A table that has used every way of keeping a secret. Each planted text starts with who may read it."""

import re

from django.urls import reverse

from campaigns.visibility import Viewer
from characters.access import CharacterAccess
from characters.services import secrets_prepare
from play.dossier.notes import dossier_note_set
from play.journal.evenings import evenings_of
from play.log.search import Search, results_page
from play.messages.audiences import GM, Players, read_audience
from play.messages.sending import message_send
from play.questions.replies import question_dismiss, reply_send
from play.questions.sharing import share
from play.questions.waiting import waiting_questions
from play.rolling.preview import preview
from play.rolling.rolls import RollRequest, involved, roll
from tests import journal
from tests.pictures import map_file
from tests.sheets import every_power, person
from tests.web.learning import learn, with_mind_reader

_PLANTED = re.compile(r"For(?:All|Gm|Owner|Other|Both)[A-Z][a-zA-Z]+")
# What each of them may read, besides what is for all. The GM reads everything.
_AUDIENCES = {"Owner": ("ForOwner", "ForBoth"), "Other": ("ForOther", "ForBoth"), "Third": (), "Gamemaster": ("For",)}


def planted_in(text):
    return set(_PLANTED.findall(text))


def meant_for(name, planted):
    return {text for text in planted if text.startswith(("ForAll", *_AUDIENCES.get(name, ())))}


def _talk(table, tail):
    gm, owner, other = table.gm.viewer, table.owner.viewer, table.other.viewer
    message_send(viewer=owner, text=f"ForAllMessage {tail}", speaker_id=table.hero.pk)
    message_send(viewer=owner, text=f"ForOwnerToGm {tail}", to=GM)
    message_send(viewer=gm, text=f"ForOtherWhisper {tail}", to=Players((other.seat.pk,)), speaker_id=table.foe.pk)
    message_send(viewer=gm, text=f"ForGmReminder {tail}", to=GM)
    options = {"duration": "minute", "modifier": 20, "waive": "on", "willing": "on"}
    table.gm.roll(table.hero, "mental-communication", table.friend, **options)
    (link,) = table.other.get("table").context["table"].link_offers
    message_send(viewer=other, text=f"ForBothLink {tail}", to=read_audience(link.value))


def _hand_out(table, tail):
    def give(title, **more):
        return table.gm.do("handout", title=title, text=f"{title}Text {tail}", **more)

    give("ForAllMap", to="everyone", picture=map_file((300, 200)), description=f"ForAllPicture {tail}")
    give("ForOwnerLetter", players=[table.owner.member.pk], picture=map_file((320, 200)))
    table.gm.do("undo", give("ForGmTakenBack", to="everyone", picture=map_file((340, 200))))


def _ask(table, tail):
    gm, owner = table.gm.viewer, table.owner.viewer
    secrets = {"thoughts": f"ForGmThoughts {tail}", "buried-memories": f"ForGmBuried {tail}"}
    secrets_prepare(viewer=gm, prepared=[(table.foe, secrets), (table.friend, {"aura": "ForGmAura"})])
    learn(table, f"ForOwnerAnswer {tail}", question=f"ForOwnerQuestion {tail}", audience="public")
    learn(table, "ForOwnerLie", audience="blind")
    share(viewer=owner, entry=learn(table, f"ForAllAnswer {tail}", question=f"ForAllQuestion {tail}"))
    table.gm.do("undo", share(viewer=owner, entry=learn(table, "ForOwnerUnshared")))

    def ask(question):
        request = RollRequest(actor=table.friend.pk, action="attribute-roll", question=question)
        return roll(viewer=table.other.viewer, request=request)

    share(viewer=table.other.viewer, entry=ask("ForAllQuestionAlone"))
    question_dismiss(viewer=gm, roll=ask("ForOtherDismissed"))
    table.gm.do("undo", reply_send(viewer=gm, roll=ask("ForOtherWaiting"), text="ForGmUndoneAnswer"))


def _write(table, tail):
    access = CharacterAccess(table.hero, table.owner.viewer)
    for subject, name, text in ((table.foe.ref, table.foe.name, "ForOwnerNote"), ("", "In general", "ForOwnerMemo")):
        dossier_note_set(access=access, subject=subject, subject_name=name, text=f"{text} {tail}", was="")
    evening = str(journal.new_evening(table, "The docks").uuid)
    journal.write(table.gm, "recap", "opening", f"ForAllRecap {tail}", change="publish")
    journal.write(table.gm, "recap", evening, f"ForGmDraft {tail}")
    journal.write(table.gm, "note", evening, "ForGmJournal")
    journal.write(table.other, "note", evening, f"ForOtherJournal {tail}")


def keep_secrets(table, dice, tail=""):
    """In a Silhouette table. `tail` follows most of the planted texts."""
    with_mind_reader(table)
    table.set(spectator_token="spectating")
    table.third = table.join("Third")
    table.closed = table.add(person("Closed", {"defense": 2}), visibility="stage")
    table.add(every_power("ForGmSpy"), visibility="hidden")
    for who, actor, audience in ((table.owner, table.hero, "public"), (table.other, table.friend, "private")):
        dice(6, 6, 1, 1)
        who.roll(actor, "weapon-attack", table.closed, multiplier=1, audience=audience)
    for part in (_talk, _hand_out, _ask, _write):
        part(table, tail)
    return table


def holdings(person, campaign):
    """All that a seat can read or take away, by where it is found, with nothing that differs between copies."""
    seat, table = campaign.members.get(user=person.user), f"/c/{campaign.pk}"
    evenings = [evening.key for evening in evenings_of(campaign)]
    urls = {kind: f"{table}/export/log/{kind}/" for kind in ("csv", "markdown")}
    urls |= {f"evening {number}": f"{table}/export/journal/{key}/" for number, key in enumerate(evenings)}
    for character in campaign.characters.all():
        urls[f"dossier of {character}"] = reverse("dossier-export", args=[character.pk])
    for handout in campaign.entries.filter(handout__isnull=False):
        urls[f"picture {handout.seq}"] = f"{table}/log/{handout.uuid}/picture/large/"
    found = {}
    for name, url in urls.items():
        response = person.client.get(url)
        found[name] = response.getvalue().decode("latin-1") if response.status_code == 200 else response.status_code
    viewer = Viewer(campaign, seat)
    found["search"] = [card.text for card in results_page(viewer, Search(words="For")).cards]
    found["waiting"] = [(asked.card.text, [o.text for o in asked.offers]) for asked in waiting_questions(viewer).shown]
    found["links"] = [offer.label for offer in person.client.get(f"{table}/").context["table"].link_offers]
    closed = campaign.characters.get(name="Closed")
    for character in seat.characters.all():
        attack = RollRequest(actor=character.pk, action="weapon-attack", targets=[closed.pk], options={"multiplier": 1})
        shown = preview(viewer, attack, involved(viewer, attack))
        found[f"odds of {character}"] = (shown.odds.bounds, list(shown.worked_out.values()))
    return found
