"""What can be done only at arm's length."""

from dataclasses import replace

from rules.errors import Refused
from rules.silhouette.powers.kinetic import DISTANCE
from rules.silhouette.resolving.acting import SilhouetteScene

# Nobody is asked for it. It comes from the plan, if there is one.
ARMS_LENGTH = replace(DISTANCE, default=None, offered=False)


def require_reach(scene: SilhouetteScene) -> None:
    metres, reach = scene[ARMS_LENGTH.id], scene.rules.moment.reach_m
    if metres is not None and metres > reach:
        raise Refused(f"Out of reach: move to within {reach} m.", ARMS_LENGTH.id)
