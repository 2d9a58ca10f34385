"""Biokinesis."""

from collections.abc import Iterator

from rules.actions import MAYBE_ONE, ONE, no_choices
from rules.conditions import Condition, Effect
from rules.options import Choice, Number
from rules.results import Line, Term
from rules.silhouette.healing import giving_medical_aid
from rules.silhouette.powers.kinetic import ATTACK, DISTANCE
from rules.silhouette.psionics import Need
from rules.silhouette.resolving.acting import require_living_targets, threshold_option
from rules.silhouette.resolving.catalogue import power
from rules.silhouette.resolving.contests import Contest
from rules.silhouette.resolving.defence import against_force
from rules.silhouette.resolving.harm import Harm
from rules.silhouette.resolving.moment import evasion
from rules.silhouette.resolving.plan import Plan, Rolled
from rules.silhouette.resolving.power_use import PowerUse, on_success
from rules.silhouette.resolving.rolls import Threshold
from rules.silhouette.resolving.treatment import THRESHOLD, first_aid_threshold, treatment

_MEDICINE = [Need(("medicine",))]
_CAPPED = "The lower of Natural Sciences and Medicine caps your level."


def _patients(use: PowerUse) -> list[Contest]:
    require_living_targets(use.scene, because="Biokinesis needs a living body")
    return [Contest(target) for target in use.targets]


def _treat(use: PowerUse, threshold: Threshold, *results: Line | Effect) -> Plan:
    knowledge = Term("KNO in place of tools", use.actor.rating("KNO"))
    treated = [each for patient in use.targets for each in treatment(patient, use.rules)]
    return use.plan(on_success(*treated, *results), threshold=threshold, contests=_patients(use), bonus=[knowledge])


@power(
    "biokinesis.harm",
    "harm",
    "Tear at a body from within, for margin × Strength damage. It resists with Defense or Health.",
    ATTACK,
    ONE,
    tactics=no_choices,
    ruling="The target uses whichever has the better average, and surprise does not lower Health. Armor counts.",
    target_kinds=("person",),
)
def harm(use: PowerUse) -> Plan:
    blow, surprise = Harm("blow", use.strength), use.number("surprise")
    contests = [
        against_force(patient.target, use.rules, blow, evasion=evasion(use.scene), surprise=surprise, by_health=True)
        for patient in _patients(use)
    ]
    return use.plan(contests=contests)


@power(
    "biokinesis.first-aid",
    "first aid",
    "Give first aid with no kit, adding your KNO where tools would count. Treated wounds heal as time passes, "
    "and the dying become stable.",
    [DISTANCE, THRESHOLD],
    MAYBE_ONE,
    needs=_MEDICINE,
    ruling=_CAPPED,
    default="The threshold follows from the patient's wounds, as under First aid and healing.",
    target_kinds=("person",),
)
def first_aid(use: PowerUse) -> Plan:
    return _treat(use, use.less_positive_psyche(first_aid_threshold(use.scene)))


@power(
    "biokinesis.surgery",
    "surgery",
    "Operate with no instruments, adding your KNO. The patient then recovers as if under Constant Medical Aid.",
    [DISTANCE, threshold_option()],
    MAYBE_ONE,
    needs=_MEDICINE,
    ruling=_CAPPED,
    default="The GM sets the threshold. Success treats every wound, as first aid does.",
    target_kinds=("person",),
)
def surgery(use: PowerUse) -> Plan:
    return _treat(use, use.threshold_set_by_gm(), *(giving_medical_aid(patient, use.rules) for patient in use.targets))


@power(
    "biokinesis.purge",
    "remove a toxin or disease",
    "Beat its Potency or Virulence and it is gone. Otherwise it weakens by your roll, and the patient resists anew.",
    [DISTANCE, Number("potency", "Potency or Virulence", 0, 99, default=8)],
    MAYBE_ONE,
    needs=_MEDICINE,
    ruling=_CAPPED,
    target_kinds=("person",),
)
def purge(use: PowerUse) -> Plan:
    potency = use.number("potency")

    def left(rolled: Rolled) -> Iterator[Line]:
        if rolled.success:
            yield use.figure("Potency left", 0, "", "Removed whole", "potency_left")
        else:
            yield use.figure(
                "Potency left", max(0, potency - rolled.total), "", f"{potency} − roll {rolled.total}", "potency_left"
            )
            yield use.remark("The patient rolls again to resist it.")

    return use.plan(left, threshold=use.threshold([Term("Potency", potency)]), contests=_patients(use))


@power(
    "biokinesis.bodysculpt",
    "bodysculpt",
    "Reshape a body, from a new nose to a new limb. More than a slight change takes weeks of repeated work.",
    [
        DISTANCE,
        Choice("extent", "Change", {"slight": "Slight and cosmetic", "radical": "More than that"}),
        threshold_option(help="The GM sets it: the greater the change, the higher."),
    ],
    MAYBE_ONE,
    needs=_MEDICINE,
    ruling=_CAPPED,
    target_kinds=("person",),
)
def bodysculpt(use: PowerUse) -> Plan:
    if use["extent"] == "slight":
        results: list[Line | Effect] = [use.remark("The change is made.")]
    else:
        session = Condition(kind="sculpted", label="A bodysculpting treatment", amount=1)
        results = [use.remark("One treatment is done. It takes several weeks of them, or the subject dies.")]
        results += [Effect(target.ref, "has had a bodysculpting treatment", start=(session,)) for target in use.targets]
    return use.plan(on_success(*results), threshold=use.threshold_set_by_gm(), contests=_patients(use))
