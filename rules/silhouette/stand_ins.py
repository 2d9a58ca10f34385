"""An average foe, on which a roll is planned where the viewer may not know the true one."""

from rules.conditions import Condition
from rules.places import POSITION
from rules.silhouette import body
from rules.silhouette.paces import PACE
from rules.silhouette.powers.telepathic import WILLING
from rules.silhouette.sheet import DEAD, STUN, UNCONSCIOUS, Sheet, Skill

_AVERAGE_SIZE = 5


def stand_in(sheet: Sheet, actor: Sheet) -> Sheet:
    """It takes from the sheet only what anyone can see."""
    skills = tuple(Skill(id=id, level=actor.level("defense")) for id in ("defense", "pilot"))
    driver = body.active_driver(sheet)
    if driver:
        driver = stand_in(driver, actor).but(name="A driver", ref="")
    average = Sheet(ref=sheet.ref, name=sheet.name, kind=sheet.kind, skills=skills, size=_AVERAGE_SIZE, driver=driver)
    out = [Condition(kind=UNCONSCIOUS)] if body.is_out(sheet) else []
    if sheet.kind != "person" and body.is_destroyed(sheet):
        out = [Condition(kind=DEAD)]
    return average.with_conditions(
        (*body.wounds_to_be_seen(sheet), *sheet.having(STUN, DEAD, WILLING, body.BURNING, PACE, POSITION), *out)
    )
