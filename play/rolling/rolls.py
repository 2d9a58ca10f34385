"""From what someone asks to roll to an entry in the log."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from django.db import transaction

from campaigns.changes import announce, locked
from campaigns.visibility import Sight, Viewer, Visibility
from characters.access import sight_of
from characters.crews import vehicles_crewed_by
from characters.models import Character
from characters.roster import VisibleCharacter, in_play, visible_characters
from characters.storage import without_secrets
from play.effects import apply_effects, initial_status
from play.log.entries import cast_snapshot, record
from play.models import Audience, EffectStatus, Entry, Kind, Pending
from play.rolling.courses import others_concerned, with_course
from play.rolling.pending import pending_create
from play.rolling.requests import QUESTION_LENGTH, Options, WaitingRequest
from play.rolling.requests import RollRequest as RollRequest
from play.scenes.staged import staged_layout
from rules.actions import Plan
from rules.common import FREE_ROLL
from rules.courses import TO
from rules.crews import GET_IN, is_crew, vehicle_ridden
from rules.defences import DefenderAnswer, with_known_throws
from rules.dice import Dice, RandomDice, TableDice
from rules.errors import Refused
from rules.games import AnyGame
from rules.options import describe_options
from rules.places import POSITION, Layout
from rules.scenes import AnyScene, plan_of, write_scene
from rules.sheets import Sheet
from rules.situations import Situation, refuse_easier_roll
from rules.table_rolls import (
    check_at_vehicle,
    check_crew,
    check_partners,
    check_roller_faces,
    check_vehicle,
    refuse_gm_choices,
)
from rules.values import read_prose

MAX_PENDING = 100


@dataclass(frozen=True)
class Staged:
    scene: AnyScene
    options: Options  # as they were asked for, and filled from the plan
    measured: Mapping[str, Any]  # what the plan says, whether or not that was overridden


def fresh_dice() -> Dice:
    return RandomDice()


def involved(viewer: Viewer, request: RollRequest) -> dict[str, VisibleCharacter]:
    return visible_characters(viewer, in_play(viewer.campaign, request.everyone))


def _driver_sight(viewer: Viewer, visible: VisibleCharacter) -> Sight:
    """To a viewer, a hidden driver is the same as none."""
    driver = visible.character.driver if visible.unredacted_sheet.driver else None
    return sight_of(viewer, driver) if driver else Sight.NOTHING


def fully_known(viewer: Viewer, visible: VisibleCharacter) -> bool:
    return visible.known and _driver_sight(viewer, visible) != Sight.OUTSIDE


def as_known(viewer: Viewer, visible: VisibleCharacter, actor: Sheet) -> Sheet:
    """A target as far as the viewer may know it."""
    sheet: Sheet = visible.sheet or without_secrets(visible.unredacted_sheet)
    driver_sight = _driver_sight(viewer, visible)
    if sheet.driver and driver_sight < Sight.ALL:
        sheet = sheet.but(driver=without_secrets(sheet.driver) if driver_sight else None)
    return sheet if fully_known(viewer, visible) else viewer.campaign.game.stand_in(sheet, actor)


def actor_sheet(viewer: Viewer, visible: VisibleCharacter | None) -> Sheet:
    campaign = viewer.campaign
    if visible is None:
        blank: Sheet = campaign.game.blank(viewer.seat.name, campaign.rules)
        return blank
    if not visible.mine:
        raise Refused(f"Only {visible.character}'s player and the GM can act for them.", "actor")
    if not (visible.character.ready or viewer.is_gm):
        raise Refused(f"{visible.character} is still a draft. Make the sheet ready for play first.", "actor")
    return visible.unredacted_sheet


def layout_for(viewer: Viewer, cast: Mapping[str, VisibleCharacter]) -> Layout:
    """It is not read unless one of them has a position."""
    is_needed = any(visible.unredacted_sheet.having(POSITION) for visible in cast.values())
    return staged_layout(viewer.campaign) if is_needed else Layout()


def _refuse_absent(concerned: Iterable[VisibleCharacter], field: str) -> None:
    for visible in concerned:
        if not visible.character.is_in_scene:
            raise Refused(f"{visible.character} is not in this scene. The GM can bring them in.", field)


def _refuse_absent_vehicle(actor: VisibleCharacter, vehicle: Character) -> None:
    if vehicle not in vehicles_crewed_by(actor.character, vehicle_ridden(actor.unredacted_sheet)):
        raise Refused(f"{vehicle} is not in this scene. The GM can bring it in.", "vehicle")


def stage(
    viewer: Viewer,
    request: RollRequest,
    cast: Mapping[str, VisibleCharacter],
    layout: Layout,
    *,
    masked: bool = False,
) -> Staged:
    """Checks the viewer's right to every part of the request, and fills its options from the plan.

    A `masked` scene holds only what the viewer may know.
    """
    game, rules = viewer.campaign.game, viewer.campaign.rules
    if any(str(id) not in cast for id in request.everyone):
        raise Refused("Someone that you chose is no longer at the table.", "targets")
    targets, partners = ([cast[str(id)] for id in dict.fromkeys(ids)] for ids in (request.targets, request.partners))
    actor = actor_sheet(viewer, cast.get(str(request.actor)))
    vehicle = cast.get(str(request.vehicle))
    # Only its crew may learn what weapons a vehicle has, if its sheet is closed.
    is_open = vehicle and (vehicle.known or is_crew(actor, vehicle.unredacted_sheet))
    action = game.action(request.action, actor, rules, vehicle.unredacted_sheet if vehicle and is_open else None)
    if request.actor is None and action is not FREE_ROLL:
        raise Refused("Choose a character for that.", "actor")
    if not viewer.is_gm:
        refuse_gm_choices(action, actor, rules, request.options)
    check_partners(game, action, actor, [visible.unredacted_sheet if visible.known else None for visible in partners])
    if vehicle and action.mounted:
        check_crew(actor, vehicle.unredacted_sheet)
        if not isinstance(request, WaitingRequest):
            check_at_vehicle(layout, actor, vehicle.unredacted_sheet)
    elif vehicle:
        check_vehicle(game, action, vehicle.sheet)
    mount = vehicle.unredacted_sheet if vehicle and action.mounted else None
    if actor.driver and action.offered(actor) and not action.offered(game.as_manned(actor, layout)):
        check_at_vehicle(layout, actor.driver, actor)
    targets = [replace(each, unredacted_sheet=game.as_manned(each.unredacted_sheet, layout)) for each in targets]
    situation = Situation.on(layout, actor, [visible.unredacted_sheet for visible in targets], mount)
    meant = action.meant_by(actor, request.options)
    measured = game.measured_options(meant, situation, rules)
    options = request.filled(meant, actor, rules, measured)
    scene = action.stage(
        actor,
        [as_known(viewer, visible, actor) if masked else visible.unredacted_sheet for visible in targets],
        options,
        rules,
        [visible.sheet for visible in partners] if masked else [visible.unredacted_sheet for visible in partners],
        vehicle and vehicle.unredacted_sheet,
    )
    scene = with_course(viewer.campaign, scene, layout, cast, map(str, request.carried))
    if scene.options.get(TO):
        _refuse_absent([cast[actor.ref], *targets], TO)
    elif layout and action.id == GET_IN:
        _refuse_absent([cast[actor.ref], *targets], "targets")
    return Staged(scene, options, measured)


def audience_of(request: RollRequest, plan: Plan, cast: Mapping[str, VisibleCharacter]) -> Audience:
    """Telepathy against a player's unwilling character is private, unless the roller says otherwise."""
    if request.audience != "auto":
        return Audience(request.audience)
    return Audience.PRIVATE if any(cast[ref].character.seat_id for ref in plan.covert) else Audience.PUBLIC


def check_physical_dice(viewer: Viewer, faces: Sequence[int]) -> None:
    if faces and not viewer.campaign.physical_dice:
        raise Refused("This table does not allow physical dice.", "dice")


def _checked(
    viewer: Viewer, request: RollRequest, cast: Mapping[str, VisibleCharacter], layout: Layout
) -> tuple[Staged, Plan, Plan]:
    """The true scene and its plan, and the plan as far as the roller may know it.

    A refusal leaves no entry in the log, so the request is judged by what the roller may know.
    """
    known = stage(viewer, request, cast, layout, masked=True)
    if request.vehicle and known.scene.action.mounted and not isinstance(request, WaitingRequest):
        _refuse_absent_vehicle(cast[str(request.actor)], cast[str(request.vehicle)].character)
    known_plan = known.scene.action.plan(known.scene)
    check_physical_dice(viewer, request.dice)
    if request.dice:
        check_roller_faces(known_plan, known.scene.actor.ref, request.dice)
    if viewer.is_gm:
        return known, known_plan, known_plan
    if not isinstance(request, WaitingRequest):
        refuse_easier_roll(known.scene, known_plan, known.measured)
    staged = stage(viewer, request, cast, layout)
    try:
        return staged, staged.scene.action.plan(staged.scene), known_plan
    except Refused:
        # Only a partner's secrets can stop a roll that the roller's own view allows.
        raise Refused("Someone who agreed to join in cannot just now. Ask them or the GM.", "partners") from None


def defenders_to_ask(
    viewer: Viewer, plan: Plan, known_plan: Plan, cast: Mapping[str, VisibleCharacter]
) -> dict[str, tuple[int, int]]:
    """Other players' characters that roll against it. Waiting for one that resists in secret would give that away."""
    seats = {ref: cast[ref].character.seat_id for ref in plan.defenders if ref in cast and ref in known_plan.defenders}
    return {ref: plan.defenders[ref] for ref, seat in seats.items() if seat and not viewer.is_seat(seat)}


def _answers_that_stand(
    game: AnyGame, scene: AnyScene, plan: Plan, answers: Mapping[str, DefenderAnswer]
) -> dict[str, DefenderAnswer]:
    """A defence can lapse while the attack waits for others. Its character then defends as it would unasked."""
    threats, standing = game.threats(plan), {}
    for target in scene.targets:
        if target.ref in answers and target.ref in threats:
            answer = answers[target.ref]
            with suppress(Refused):
                if answer.defence.using:
                    game.defence_offer(target, scene.rules, threats[target.ref], answer.defence)
                standing[target.ref] = answer
    return standing


def _to_roll_again(request: RollRequest, staged: Staged) -> dict[str, Any]:
    """Its question, and what the plan gave or the GM put in its place, were for this roll alone."""
    options = {id: value for id, value in staged.options.items() if id not in staged.measured}
    return request.but(options=options, dice=(), question="").model_dump(mode="json")


def perform(
    viewer: Viewer,
    request: RollRequest,
    key: str,
    *,
    call: Entry | None = None,
    answers: Mapping[str, DefenderAnswer] | None = None,
) -> Entry | Pending:
    """Rolls under the campaign's lock. Until there are `answers`, an attack may have to wait for its defenders."""
    question = read_prose(request.question, "A question", QUESTION_LENGTH, "question")
    campaign, cast = viewer.campaign, involved(viewer, request)
    staged, plan, known_plan = _checked(viewer, request, cast, layout_for(viewer, cast))
    scene, audience = staged.scene, audience_of(request, plan, cast)
    asks_defenders = campaign.defenders_roll and answers is None and audience != Audience.BLIND
    if asks_defenders and (waiting := defenders_to_ask(viewer, plan, known_plan, cast)):
        settled = request.but(audience=audience.value, options=staged.options)
        return _wait(viewer, settled, key, scene.action.title, plan, waiting)
    standing = _answers_that_stand(campaign.game, scene, plan, answers or {})
    defences = {ref: answer.defence for ref, answer in standing.items() if answer.defence.using}
    if defences:
        plan = plan_of(scene, defences)
    by_hand = {ref: answer.faces for ref, answer in standing.items() if answer.faces}
    if request.dice:
        by_hand[scene.actor.ref] = request.dice
    dice = TableDice(fresh_dice(), by_hand)
    result = with_known_throws(plan.resolve(dice), answers or {})

    characters = [*(visible.character for visible in cast.values()), *others_concerned(campaign, scene, cast)]
    seats = {character.ref: character.seat_id for character in characters}

    def status(role: str, target: str) -> EffectStatus:
        if audience == Audience.BLIND and role != "cost":
            return EffectStatus.HELD
        if role != "harm" or (scene.action.gm and not scene.action.rolls):
            return EffectStatus.APPLIED
        return initial_status(campaign, role, seats[target])

    effects = apply_effects(
        campaign, [(e, status(e.role, e.target)) for e in result.effects], secret=audience != Audience.PUBLIC
    )
    sheet_is_open = any(each.pk == request.actor and each.visibility == Visibility.OPEN for each in characters)
    return record(
        viewer,
        Kind.ANSWER if call else Kind.ROLL,
        scene.action.name,
        effects,
        own_words=campaign.game.card_words(scene.actor, scene.action, sheet_is_open=sheet_is_open),
        key=key,
        about=call,
        audience=audience,
        action=scene.action.id,
        actor=scene.actor.ref,
        targets=[target.ref for target in scene.targets],
        cast=cast_snapshot([*characters, *(c.driver for c in characters if c.driver_id and c.driver)]),
        choices=describe_options(scene.action.options(scene.actor, scene.rules), scene.options),
        result=result,
        question=question,
        by_hand=bool(by_hand),
        request=_to_roll_again(request, staged) if scene.action.rolls and not call else None,
        scene=write_scene(scene, dice.faces, defences),
    )


def _wait(
    viewer: Viewer, request: RollRequest, key: str, title: str, plan: Plan, waiting: Mapping[str, tuple[int, int]]
) -> Pending:
    campaign = viewer.campaign
    if campaign.pending.filter(author=viewer.seat, call=None).count() >= MAX_PENDING:
        raise Refused(f"You have {MAX_PENDING} attacks waiting for their defence already.")
    threats = {ref: threat.model_dump(mode="json") for ref, threat in campaign.game.threats(plan).items()}
    as_json = request.model_dump(mode="json")
    pending = pending_create(campaign, viewer.seat, title, as_json, waiting, threats=threats, key=key)
    announce(campaign.pk, "prompts")
    return pending


@transaction.atomic
def roll(*, viewer: Viewer, request: RollRequest, key: str = "") -> Entry | Pending:
    """`key` is the API's Idempotency-Key. One that this seat has used before rolls nothing, and gives that roll."""
    viewer = locked(viewer)
    if key:
        made = viewer.seat.entries.exclude(key="").filter(key=key).first()
        if earlier := made or viewer.campaign.pending.filter(author=viewer.seat, key=key).first():
            return earlier
    return perform(viewer, request, key)
