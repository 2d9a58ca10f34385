"""An evening's XP with its reasons, or in Psi Morphs its levels, from one viewer's cards."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Q

from campaigns.visibility import Viewer
from play.journal.evenings import Evening
from play.journal.wording import listed
from play.levelling import LEVEL_PICK, LEVEL_UP
from play.log.cards import Card
from play.models import EffectStatus, Kind
from rules.silhouette.actions.table_steps import AWARD_XP_TO_ALL

REWARDS = Q(action__in=["award-xp", LEVEL_UP, LEVEL_PICK]) | Q(kind=Kind.STEP, title=AWARD_XP_TO_ALL)
_GAINS_XP = re.compile(r"gains (\d+) XP")
_REASON = "Reason: "


@dataclass(frozen=True)
class Reward:
    text: str
    reason: str = ""

    def __str__(self) -> str:
        return f"{self.text}: “{self.reason}”" if self.reason else self.text


def _rewards_on(card: Card) -> Iterator[Reward]:
    changes = [change for change in card.as_it_stands().changes if change.status == EffectStatus.APPLIED]
    if card.action in (LEVEL_UP, LEVEL_PICK):
        alike = defaultdict[str, list[str]](list)
        for change in changes:
            alike[change.text.partition(", with ")[0]].append(change.name)
        for gain, gainers in alike.items():
            if len(gainers) > 1 and gain.startswith("goes "):
                yield Reward(f"{listed(gainers)} go {gain.removeprefix('goes ')}")
            else:
                yield from (Reward(f"{name} {gain}") for name in gainers)
    elif awards := [change for change in changes if _GAINS_XP.fullmatch(change.text)]:
        names, xp = listed([award.name for award in awards]), awards[0].text.removeprefix("gains ")
        reason = next((each.removeprefix(_REASON) for each in card.choices if each.startswith(_REASON)), "")
        yield Reward(f"{names} gains {xp}" if len(awards) == 1 else f"{names} gain {xp} each", reason)


def rewards_of(viewer: Viewer, evening: Evening) -> list[Reward]:
    return [reward for _, card in evening.cards(viewer, REWARDS) for reward in _rewards_on(card)]
