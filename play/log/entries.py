"""Writing to the log, and fetching entries with all that their cards need."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.dispatch import receiver

from campaigns.changes import announce, lock
from campaigns.models import Campaign, Member
from campaigns.services import FORGOTTEN, seat_forgotten
from campaigns.visibility import Viewer
from characters.models import Character
from play.effects import NewEffect, release_leftovers, release_powers_of_fallen, store_effects
from play.log.card_visibility import card_for
from play.log.cards import Card
from play.log.late_rerolls import enough_play_since
from play.log.search_index import ONLOOKERS, fill_search_columns
from play.models import FOLLOW_UPS, RESULT, ROLLS, Audience, Entry, EntryQuerySet, Kind, StoredEffect
from play.models.entries import SEARCH_COLUMNS
from play.quakes import follow_quakes
from rules.field_changes import FieldChange
from rules.handouts import Handout
from rules.overruling import may_reroll
from rules.own_words import OwnWords
from rules.results import Result

_BACKLOG_BATCH, _BACKLOG_BATCHES = 25, 20


def _role(character: Character) -> dict[str, Any]:
    seat = character.seat_id and str(character.seat_id)
    role = {"name": character.name, "visibility": character.visibility, "seat": seat, "side": character.side}
    if character.portrait_stamp:
        role["portrait"] = character.portrait_stamp.hex
    return role


def cast_snapshot(characters: Iterable[Character]) -> dict[str, Any]:
    return {character.ref: _role(character) for character in characters}


def stored(result: Result) -> Any:
    return RESULT.dump_python(replace(result, effects=()), mode="json", exclude_defaults=True)


def index(entry: Entry, campaign: Campaign) -> None:
    """Notes on the entry who has a card for it, and what each of those cards can be found by."""
    readers = {ONLOOKERS: Viewer(campaign)} | {seat: Viewer(campaign, Member(pk=seat)) for seat in sorted(entry.seats)}
    cards = {reader: card for reader, viewer in readers.items() if (card := card_for(entry, viewer))}
    entry.for_all = ONLOOKERS in cards
    entry.witnesses = [] if entry.for_all else list(cards)
    fill_search_columns(entry, card_for(entry, Viewer(campaign, Member(is_gm=True))), cards)


def index_again(entries: Iterable[Entry], campaign: Campaign) -> None:
    for entry in prefetch_for_cards(entries):
        index(entry, campaign)
        entry.save(update_fields=["for_all", "witnesses", *SEARCH_COLUMNS])


def _amended_by(entry: Entry, changed_effects: Sequence[StoredEffect]) -> EntryQuerySet:
    """The earlier entries whose cards this one may change, with their follow-ups, which quote them."""
    ids = {effect.entry_id for effect in changed_effects}
    follow_up = entry
    while follow_up.kind in FOLLOW_UPS and follow_up.about:
        ids.add(follow_up.about.pk)
        follow_up = follow_up.about
    follow_ups = ids
    while follow_ups:
        follow_ups = set(Entry.objects.filter(about__in=follow_ups, kind__in=FOLLOW_UPS).values_list("pk", flat=True))
        ids = ids | follow_ups
    return Entry.objects.light().filter(pk__in=ids - {entry.pk})


def index_backlog() -> None:
    """Indexes some of the entries that an upgrade or a deleted account left without an index.

    Until then a search reads their cards, which finds the same but takes longer. The batches are small, as each holds
    its campaign's lock.
    """
    backlog = Entry.objects.light().filter(facets__isnull=True).order_by("campaign", "seq")
    for _ in range(_BACKLOG_BATCHES):
        with transaction.atomic():
            campaign_id = backlog.values_list("campaign", flat=True).first()
            if campaign_id is None:
                return
            campaign = lock(campaign_id)
            index_again(backlog.filter(campaign=campaign)[:_BACKLOG_BATCH], campaign)


def record(
    viewer: Viewer,
    kind: Kind,
    title: str,
    effects: Sequence[NewEffect] = (),
    *,
    changed_effects: Sequence[StoredEffect] = (),
    own_words: OwnWords | None = None,
    key: str = "",
    about: Entry | None = None,
    concerns: Character | None = None,
    audience: str = Audience.PUBLIC,
    readers: Sequence[Member] = (),
    action: str = "",
    actor: str = "",
    targets: Sequence[str] = (),
    cast: Mapping[str, Any] | None = None,
    choices: Sequence[str] = (),
    result: Result | None = None,
    question: str = "",
    handout: Handout | None = None,
    by_hand: bool = False,
    request: Mapping[str, Any] | None = None,
    scene: Mapping[str, Any] | None = None,
    field_changes: Sequence[FieldChange] = (),
    encounter_change: Mapping[str, Any] | None = None,
    item_changes: Sequence[Mapping[str, Any]] = (),
    stage_change: Mapping[str, Any] | None = None,
) -> Entry:
    """Appends an entry, with the effects that it has just applied. The viewer's campaign must be locked.

    `changed_effects` are earlier entries' effects whose status this one has changed.
    """
    campaign = viewer.campaign
    effects = [*effects, *follow_quakes(campaign, effects)]
    falls = release_powers_of_fallen(campaign, [*(effect.row for effect in effects), *changed_effects])
    if kind in FOLLOW_UPS:
        falls += release_leftovers(campaign)
    player_learns = action in campaign.game.learning_actions and bool(cast and cast[actor]["seat"])
    campaign.log_length += 1
    entry = Entry(
        campaign=campaign,
        seq=campaign.log_length,
        key=key,
        kind=kind,
        author=viewer.seat,
        author_name=viewer.seat.name,
        about=about,
        concerns=concerns,
        audience=audience,
        readers=[reader.pk for reader in readers],
        reader_names=[reader.name for reader in readers],
        title=title,
        own_name=own_words.name if own_words else "",
        own_description=own_words.description if own_words else "",
        action=action,
        actor=actor,
        targets=list(targets),
        cast=cast or {},
        choices=list(choices),
        result=stored(result or Result()),
        question=question,
        wants_reply=kind in ROLLS and (bool(question) or player_learns),
        handout=handout.model_dump(mode="json") if handout else None,
        by_hand=by_hand,
        request=request,
        scene=scene,
        field_changes=[change.model_dump() for change in field_changes],
        encounter_change=encounter_change,
        item_changes=list(item_changes),
        stage_change=stage_change,
    )
    entry.own_effects = [effect.row for effect in (*effects, *falls)]
    if about:
        prefetch_for_cards([about])
    index(entry, campaign)
    entry.save()
    store_effects(entry, [*effects, *falls])
    if about or changed_effects:
        index_again(_amended_by(entry, changed_effects), campaign)
    campaign.save(update_fields=["log_length"])
    announce(campaign.pk, "log")
    return entry


def _entries_about(ids: Sequence[int], kind: Kind) -> list[Entry]:
    """Most cards have none, and building a query costs time even where Django does not send it."""
    return list(Entry.objects.light().filter(about__in=ids, kind=kind).order_by("seq")) if ids else []


def prefetch_for_cards(entries: Iterable[Entry]) -> list[Entry]:
    """The entries with all that their cards need, in a few queries however many there are."""
    if not (asked := list(entries)):
        return []
    known = {entry.pk: entry for entry in asked}
    while missing := {entry.about_id for entry in known.values() if entry.about_id} - set(known):
        known |= Entry.objects.light().in_bulk(missing)
    calls = [entry.pk for entry in known.values() if entry.kind == Kind.CALL]
    answers = [known.setdefault(answer.pk, answer) for answer in _entries_about(calls, Kind.ANSWER)]
    overruled = [entry.pk for entry in known.values() if entry.overruled]
    overrules = defaultdict(list)
    for overrule in _entries_about(overruled, Kind.OVERRULE):
        overrules[overrule.about_id].append(known.setdefault(overrule.pk, overrule))
    shareable = [entry.pk for entry in known.values() if entry.is_shareable]
    shares = defaultdict(list)
    for share in _entries_about(shareable, Kind.SHARE):
        if not share.undone:
            shares[share.about_id].append(share)
    effects = defaultdict(list)
    for effect in StoredEffect.objects.filter(entry__in=list(known)):
        effects[effect.entry_id].append(effect)
    for entry in known.values():
        entry.own_effects = effects[entry.pk]
        entry.answers = [answer for answer in answers if answer.about_id == entry.pk]
        entry.overrules = overrules[entry.pk]
        entry.shares = shares[entry.pk]
        if entry.result.get("fumble") and may_reroll(entry.resolved.lines):
            entry.play_since = enough_play_since(entry)
        if entry.about_id:
            entry.about = known[entry.about_id]
    return asked


def card_of(entry: Entry, viewer: Viewer) -> Card | None:
    return card_for(prefetch_for_cards([entry])[0], viewer)


def entries_after(campaign_id: UUID, seq: int, most: int) -> list[Entry]:
    """The log has no gaps, so a range of positions bounds how many there are."""
    entries = Entry.objects.light().filter(campaign=campaign_id, seq__range=(seq + 1, seq + most))
    return prefetch_for_cards(entries.order_by("seq"))


@receiver(seat_forgotten)
def _forget_name(member: Member, **kwargs: Any) -> None:
    unindexed: dict[str, Any] = {"words": "", "facets": None, "player_words": {}, "player_facets": {}}
    member.entries.update(author_name=FORGOTTEN, **unindexed)
    messages = Entry.objects.filter(campaign=member.campaign_id, readers__contains=[member.pk])
    for pk, readers, names in messages.values_list("pk", "readers", "reader_names"):
        names[readers.index(member.pk)] = FORGOTTEN
        Entry.objects.filter(pk=pk).update(reader_names=names, **unindexed)
    Entry.objects.filter(about__in=messages).update(**unindexed)  # an undo quotes its message
    naming_them = Q(kind=Kind.REPLY) | Q(about__kind=Kind.SHARE)
    Entry.objects.filter(naming_them, about__author=member).update(**unindexed)
    announce(member.campaign_id, "log-renamed")
