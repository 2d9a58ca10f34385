"""A sheet's way from draft to play: waivers, making it ready, and the GM's approval."""

from django.db import transaction

from characters.access import CharacterAccess
from characters.review import mechanics, review
from characters.seen import ChangedElsewhere, fingerprint
from characters.services.saving import save_columns
from rules.errors import Refused


def _refuse_problems(access: CharacterAccess) -> None:
    if problems := review(access.character, access.sheet, access.rules).problems:
        raise Refused(f"{access.character} is not ready. {problems[0].text}")


@transaction.atomic
def character_make_ready(*, access: CharacterAccess) -> None:
    access = access.locked()
    _refuse_problems(access)
    save_columns(access.character, ready=True)


@transaction.atomic
def character_approve(*, access: CharacterAccess, version_seen: str) -> None:
    """Makes it ready, and records the sheet as the GM saw it."""
    access = access.locked()
    fields = mechanics(access.character, access.sheet)
    if fingerprint(fields) != version_seen:
        raise ChangedElsewhere(f"Not approved: {access.character} has changed since you opened this page. Look again.")
    _refuse_problems(access)
    save_columns(access.character, ready=True, approved=fields)


@transaction.atomic
def character_reopen(*, access: CharacterAccess) -> None:
    save_columns(access.locked().character, ready=False)


@transaction.atomic
def problem_waive(*, access: CharacterAccess, problem_id: str, reason: str) -> None:
    access = access.locked()
    waivers = access.character.waivers
    if waivers.get(problem_id, reason) != reason:
        raise ChangedElsewhere(f"Not saved: this was waived elsewhere, with the reason “{waivers[problem_id]}”.")
    found = review(access.character, access.sheet, access.rules).problems
    if problem_id not in waivers and problem_id not in [problem.id for problem in found]:
        raise Refused("The sheet has changed, and no longer has that problem.")
    save_columns(access.character, waivers=waivers | {problem_id: reason})


@transaction.atomic
def waiver_withdraw(*, access: CharacterAccess, problem_id: str, reason_seen: str) -> None:
    character = access.locked().character
    waivers = dict(character.waivers)
    if (reason := waivers.pop(problem_id, reason_seen)) != reason_seen:
        raise ChangedElsewhere(f"Not withdrawn: this was waived anew, with the reason “{reason}”.")
    save_columns(character, waivers=waivers)
