"""Every action of the game, in the order in which they are offered."""

from rules.common import FREE_ROLL, WAVE_THROUGH
from rules.custom_conditions import GIVE_CONDITION
from rules.silhouette.actions import diceless_actions
from rules.silhouette.actions.aiming import TAKE_AIM
from rules.silhouette.actions.first_aid import FIRST_AID, GIVE_MEDICAL_AID
from rules.silhouette.actions.mounted_weapons import drivers_actions
from rules.silhouette.actions.moving import MOVING
from rules.silhouette.actions.mundane_rolls import MUNDANE_ROLLS
from rules.silhouette.actions.reloading import reload_action
from rules.silhouette.actions.weapon_attacks import weapon_actions
from rules.silhouette.house import Rules
from rules.silhouette.powers import POWERS
from rules.silhouette.powers.telepathy import reaching_several_minds
from rules.silhouette.resolving.acting import SilhouetteAction
from rules.silhouette.sheet import Sheet

_POWERS_WITH_SEVERAL_MINDS = POWERS | reaching_several_minds()
_OTHER_ACTIONS = {
    action.id: action
    for action in (
        *MUNDANE_ROLLS,
        FIRST_AID,
        TAKE_AIM,
        FREE_ROLL,
        *diceless_actions.STEPS,
        *MOVING,
        GIVE_MEDICAL_AID,
        GIVE_CONDITION,
        WAVE_THROUGH,
    )
}


def all_actions(sheet: Sheet, rules: Rules) -> dict[str, SilhouetteAction]:
    powers = _POWERS_WITH_SEVERAL_MINDS if rules.several_minds else POWERS
    armed = (*weapon_actions(sheet), reload_action(rules), *drivers_actions(sheet, rules))
    weapons = {action.id: action for action in armed}
    return powers | weapons | _OTHER_ACTIONS
