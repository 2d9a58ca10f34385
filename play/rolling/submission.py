"""Rolling what a submitted roll form asks for, word for word. Unlike the form, a roll never falls back on anything."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.http import QueryDict

from campaigns.changes import locked
from campaigns.controls import shown_value
from campaigns.visibility import Viewer
from play.models import Entry, Pending
from play.rolling import rolls
from play.rolling.group_rolls import roll_as_group
from play.rolling.last_distances import at_last_distance
from play.rolling.requests import PageRequest
from play.rolling.rolls import RollRequest
from rules.dice import read_faces
from rules.errors import Refused, RulesError
from rules.situations import DISTANCE

PREFIX, WAS = "o-", "was-"  # before an option's id: its value, and the value that the form first showed
OVERRIDE = "override-"  # likewise: a value to use in place of what the plan says
SUGGESTED_DISTANCE = "suggested-distance"


def options_in(data: QueryDict) -> dict[str, Any]:
    # A box that is not ticked is not sent, so each has a companion that says it was there.
    unticked = dict.fromkeys(data.getlist("flags"), False)
    return unticked | {name.removeprefix(PREFIX): data[name] for name in data if name.startswith(PREFIX)}


def overrides_in(data: QueryDict) -> dict[str, Any]:
    return {name.removeprefix(OVERRIDE): data[name] for name in data if name.startswith(OVERRIDE) and data[name]}


def keeps_suggested_distance(data: QueryDict) -> bool:
    return SUGGESTED_DISTANCE in data and data[SUGGESTED_DISTANCE] == data.get(PREFIX + DISTANCE.id)


def sets_values(data: QueryDict) -> bool:
    return any(name.startswith(WAS) for name in data)


def changed_options(options: Mapping[str, Any], data: QueryDict) -> dict[str, Any]:
    """An option that was left as the form showed it is left out, and so takes the value that it has now."""
    return {id: value for id, value in options.items() if shown_value(value) != data.get(WAS + id)}


def _request_from(data: QueryDict) -> PageRequest:
    if data.get("arm") or data.get("shown", None) not in (None, f"{data.get('actor', '')} {data.get('action', '')}"):
        raise RulesError("The form had not caught up with your choice, so nothing was rolled. Check it and roll again.")
    return PageRequest.read(
        {
            "actor": data.get("actor") or None,
            "action": data.get("action", ""),
            "targets": [ref for ref in data.getlist("targets") if ref],
            "partners": data.getlist("partners"),
            "carried": data.getlist("carried"),
            "vehicle": data.get("vehicle") or None,
            "options": changed_options(options_in(data), data),
            "overrides": overrides_in(data),
            "audience": data.get("audience") or "auto",
            "dice": read_faces(data.get("dice", "")),
            "question": data.get("question", ""),
        }
    )


def _refuse_unseen_changes(viewer: Viewer, request: RollRequest, data: QueryDict) -> None:
    cast = rolls.involved(viewer, request)
    scene = rolls.stage(viewer, request, cast, rolls.layout_for(viewer, cast)).scene
    for option in scene.action.options(scene.actor, scene.rules):
        now = shown_value(option.default)
        if option.id in request.options and data.get(WAS + option.id, now) != now:
            message = f"{option.label} changed to {now or 'no'} while this was open. Press again if you still mean it."
            raise Refused(message, option.id)


@transaction.atomic
def roll_form_submit(*, viewer: Viewer, data: QueryDict) -> Entry | Pending:
    request = _request_from(data)
    if sets_values(data):
        _refuse_unseen_changes(locked(viewer), request, data)
    # A target can be tapped and rolled at before the form has filled in the distance that its button showed.
    recalls = keeps_suggested_distance(data)
    if likes := data.getlist("likes"):
        return roll_as_group(viewer=viewer, request=request, likes=likes, recalls_distances=recalls)
    return rolls.roll(viewer=viewer, request=at_last_distance(viewer, request) if recalls else request)
