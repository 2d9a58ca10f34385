"""Treating a patient, which Medicine and Biokinesis do alike."""

from dataclasses import replace

from rules.conditions import DAY, Effect
from rules.results import Line, Term
from rules.silhouette import body
from rules.silhouette.house import Care, Rules
from rules.silhouette.resolving.acting import SilhouetteScene, threshold_option
from rules.silhouette.resolving.rolls import Threshold, fixed_threshold
from rules.silhouette.sheet import DEEP_WOUND, Sheet
from rules.silhouette.wounds import treated, untreated_wounds, wounds_like
from rules.values import counted

THRESHOLD = threshold_option(help="Leave it empty, and it follows from the patient's wounds.", default=None)
_WITH_NO_PATIENT = 5


def _by_wounds(patient: Sheet, care: Care) -> Term:
    usual = Care()
    if body.is_dying(patient):
        label, value, default = "a dying patient", care.dying_threshold, usual.dying_threshold
    elif wounds_like(patient, DEEP_WOUND):
        label, value, default = "a Deep Wound", care.deep_threshold, usual.deep_threshold
    else:
        label, value, default = "no Deep Wound", care.threshold, usual.threshold
    return Term(f"{label} ({'default' if value == default else 'house rule'})", value)


def first_aid_threshold(scene: SilhouetteScene) -> Threshold:
    """It follows from what anyone can see of the patient, unless they are out cold, which hides their wounds."""
    revealed: tuple[str, ...] = (scene.actor.ref,)
    if scene["threshold"] is not None:
        term = Term("set by the GM", scene["threshold"])
    elif not scene.targets:
        term = Term("no patient chosen (default)", _WITH_NO_PATIENT)
    else:
        (patient,) = scene.targets
        term = _by_wounds(patient, scene.rules.care)
        if body.is_out(patient) and not body.is_dying(patient):
            revealed += (patient.ref,)
    return replace(fixed_threshold(scene.rules, term.value, reveals_stats_of=revealed), terms=(term,))


def treatment(patient: Sheet, rules: Rules) -> list[Line | Effect]:
    """Each wound has an effect of its own, so that one that is taken back takes only its own treatment with it."""
    if not (untreated := untreated_wounds(patient)):
        return [
            Line(f"{patient.name} has no wound that needs treating.", reveals_stats_of=(patient.ref,), headline=True)
        ]
    text = f"has {counted(len(untreated), 'wound')} treated"
    if body.is_dying(patient):
        text += ", and is unconscious but stable"
    times = rules.care.flesh_days * DAY, rules.care.deep_days * DAY
    each = (Effect(patient.ref, "", start=(treated(wound, *times),), end=(wound.id,)) for wound in untreated)
    return [Effect(patient.ref, text), *each]
