"""The steps of the campaign format.

From version 2 on, a campaign's plain data is its header line, with the other lines under `records`. Those are read one
at a time, so a step from such a version must wrap them in a generator and never make a list of them.
"""

from typing import Any

PlainData = dict[str, Any]


def _without(data: PlainData, *keys: str) -> PlainData:
    return {key: value for key, value in data.items() if key not in keys}


def _turn_order(encounter: PlainData | None) -> PlainData | None:
    """Version 1 kept only whose turn it was. Everyone up to and including them had acted."""
    if encounter is None:
        return None
    order, turn = encounter["order"], encounter["turn"]
    acted = order[: order.index(turn) + 1] if turn in order else []
    return encounter | {"acted": sorted(acted)}


def _condition(old: PlainData) -> PlainData:
    # The inner `seconds` and `upheld` were never read: the outer `seconds` and `anchor` say the same.
    return {
        "record": "condition",
        **_without(old["condition"], "id", "seconds", "upheld"),
        **_without(old, "condition", "stops"),
        "suppression_count": old["stops"],
    }


def _with_leftovers_ended(conditions: list[PlainData], in_play: set[str]) -> list[PlainData]:
    """0.1.0 let powers go on after their holder had left play, and a lost first round after its encounter."""
    in_force = [condition for condition in conditions if not condition["suppression_count"]]
    in_encounter = {condition["character"] for condition in in_force if condition["kind"] == "encounter"}

    def is_leftover(condition: PlainData) -> bool:
        if condition["suppression_count"]:
            return False
        if condition["kind"] == "maintain":
            return condition["character"] not in in_play
        return condition["kind"] == "outpaced" and condition["character"] not in in_encounter

    return [condition | {"suppression_count": 1} if is_leftover(condition) else condition for condition in conditions]


def _pending(old: PlainData, in_play: set[str]) -> PlainData:
    """0.1.0 went on waiting for characters who had left play."""
    waiting = {ref: dice for ref, dice in old["waiting"].items() if ref in in_play}
    return {"record": "pending", **old, "waiting": waiting}


def _entry(old: PlainData) -> PlainData:
    undoing = old["undoing"]
    concerned, move = undoing.get("concerns"), undoing.get("encounter")
    # An overrule that was undone has given back the effects that it replaced.
    replaced = {} if old["undone"] else undoing.get("effects") or {}
    return {
        "record": "entry",
        **_without(old, "undoing"),
        "concerns": concerned[0] if concerned else None,
        "encounter_change": {when: _turn_order(state) for when, state in move.items()} if move else None,
        "replaced_effects": [{"effect": int(place), "status_before": status} for place, status in replaced.items()],
    }


def to_version_2(old: PlainData) -> PlainData:
    """One document of lists becomes a header and records."""
    in_play = {each["id"] for each in old["characters"] if not (each["archived"] or each["deleted_at"])}
    records = [{"record": "member", **member} for member in old["members"]]
    records += [{"record": "character", **character} for character in old["characters"]]
    records += [{"record": "invention", **invention} for invention in old["inventions"]]
    records += _with_leftovers_ended([_condition(condition) for condition in old["conditions"]], in_play)
    if old["encounter"] is not None:
        records.append({"record": "encounter", "turn_order": _turn_order(old["encounter"])})
    records += map(_entry, old["entries"])
    records += [_pending(pending, in_play) for pending in old["pending"]]
    records.append({"record": "end"})
    header = _without(old, "members", "characters", "inventions", "conditions", "encounter", "entries", "pending")
    return header | {"records": records}
