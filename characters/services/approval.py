"""A sheet's way from draft to play: waivers, making it ready, and the GM's approval."""

from django.db import transaction

from characters.access import CharacterAccess
from characters.review import mechanics, review
from characters.services.managing import save_columns
from rules.errors import Refused


@transaction.atomic
def character_make_ready(*, access: CharacterAccess) -> None:
    """The GM doing so also approves the sheet as it stands."""
    access = access.locked()
    character = access.character
    if problems := review(character, access.sheet, access.rules).problems:
        raise Refused(f"{character} is not ready. {problems[0].text}")
    approved = mechanics(character, access.sheet) if access.is_gm else character.approved
    save_columns(character, ready=True, approved=approved)


@transaction.atomic
def character_reopen(*, access: CharacterAccess) -> None:
    save_columns(access.locked().character, ready=False)


@transaction.atomic
def problem_waive(*, access: CharacterAccess, problem_id: str, reason: str | None) -> None:
    """With no reason, the waiver is withdrawn."""
    access = access.locked()
    waivers = {id: why for id, why in access.character.waivers.items() if id != problem_id}
    if reason is not None:
        if problem_id not in [problem.id for problem in review(access.character, access.sheet, access.rules).problems]:
            raise Refused("The sheet has changed, and no longer has that problem.")
        waivers[problem_id] = reason
    save_columns(access.character, waivers=waivers)
