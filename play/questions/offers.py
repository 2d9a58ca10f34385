"""The secrets that a roll reached, for a GM to edit and send. Nothing here is for any other reader."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil, inf

from campaigns.models import Campaign
from characters.models import Character
from characters.secrets import secrets_by_ref
from play.models import Entry, Kind
from rules.layers import Layer, layers_reached
from rules.past_rolls import standing_outcomes
from rules.results import Outcome

_LETTERS_A_ROW, _MOST_ROWS = 36, 10


@dataclass(frozen=True)
class Offer:
    """What one roll comes to for one of its targets."""

    subject: Character
    is_success: bool
    reached: Mapping[Layer, str]
    not_reached: int  # of the secrets that this power could reach
    sent: Sequence[str]  # the replies about this target that stand
    is_answered: bool  # one of them was sent while the roll stood as a success

    @property
    def text(self) -> str:
        """With no layer named, as a reply must read the same whether it was prepared or made up."""
        return "\n\n".join(self.reached.values())

    @property
    def rows(self) -> int:
        """For a browser that cannot fit a box to its text."""
        return min(_MOST_ROWS, sum(ceil(len(line) / _LETTERS_A_ROW) or 1 for line in self.text.splitlines()))

    @property
    def is_sent(self) -> bool:
        return any(self.text in reply for reply in self.sent)

    @property
    def is_waiting(self) -> bool:
        return bool(self.reached) and not (self.is_answered or self.is_sent)


def _outcomes_at(roll: Entry, seq: float = inf) -> dict[str, Outcome]:
    """By target, now or at that position in the log. The roll needs what `prefetch_for_cards` fetches."""
    rolled = roll.resolved
    overruled: list[tuple[str, Outcome]] = []
    for overrule in (each for each in roll.overrules if not each.undone and each.seq <= seq):
        if overrule.is_reroll:
            rolled, overruled = overrule.resolved, []
        elif overrule.resolved.outcome and overrule.concerns_id:
            overruled.append((str(overrule.concerns_id), overrule.resolved.outcome))
    return standing_outcomes(roll.targets, rolled, overruled)


def _replies(rolls: Sequence[Entry]) -> defaultdict[tuple[int, str], dict[int, str]]:
    """By roll and subject, the text of each by its position in the log."""
    found: defaultdict[tuple[int, str], dict[int, str]] = defaultdict(dict)
    standing = Entry.objects.filter(about__in=rolls, kind=Kind.REPLY, undone=False).order_by("seq")
    for roll_id, subjects, seq, text in standing.values_list("about", "targets", "seq", "title"):
        for subject in subjects:
            found[roll_id, subject][seq] = text
    return found


def offers_by_roll(campaign: Campaign, rolls: Sequence[Entry]) -> dict[int, list[Offer]]:
    """By the ids of those rolls that stand and could reach a layer. They need what `prefetch_for_cards` fetches."""
    game = campaign.game
    powers = {layer.depth.action for layer in game.layers}
    readings = [roll for roll in rolls if roll.action in powers and roll.targets and not roll.undone]
    if not readings:
        return {}
    refs = {ref for roll in readings for ref in roll.targets}
    subjects = {character.ref: character for character in campaign.characters.filter(pk__in=refs)}
    options = dict(Entry.objects.filter(pk__in=[roll.pk for roll in readings]).values_list("pk", "scene__options"))
    secrets, replies, found = secrets_by_ref(refs), _replies(readings), defaultdict(list)
    for roll in readings:
        outcomes = _outcomes_at(roll)
        for ref, layers in layers_reached(game.layers, roll.action, options[roll.pk] or {}, outcomes).items():
            if ref not in subjects:
                continue
            held = secrets[ref]
            prepared = [layer for layer in game.layers if layer.depth.action == roll.action and layer.id in held]
            reached = {layer: held[layer.id] for layer in prepared if layer in layers}
            is_success, not_reached = outcomes[ref] == "success", len(prepared) - len(reached)
            sent = replies[roll.pk, ref]
            is_answered = any(_outcomes_at(roll, seq)[ref] == "success" for seq in sent)
            offer = Offer(subjects[ref], is_success, reached, not_reached, list(sent.values()), is_answered)
            found[roll.pk].append(offer)
    return dict(found)
