"""First aid by Medicine, and the care that the GM can put a patient under."""

from rules.actions import ONE, Action, Step
from rules.errors import Refused
from rules.options import Flag, Option
from rules.results import Term
from rules.silhouette.actions.reach import ARMS_LENGTH, require_reach
from rules.silhouette.healing import MEDICAL_AID, giving_medical_aid
from rules.silhouette.house import Rules
from rules.silhouette.resolving import acting
from rules.silhouette.resolving.acting import SilhouetteAction, SilhouetteScene
from rules.silhouette.resolving.contests import Contest
from rules.silhouette.resolving.plan import Plan
from rules.silhouette.resolving.power_use import on_success
from rules.silhouette.resolving.rolls import listed_roll
from rules.silhouette.resolving.treatment import THRESHOLD, first_aid_threshold, treatment
from rules.silhouette.sheet import Sheet
from rules.silhouette.trait_modifiers import subject_of_skill


def _options(sheet: Sheet, rules: Rules) -> list[Option]:
    medicine = sheet.skill("medicine")
    names = ", ".join(medicine.specializations) if medicine else ""
    specialized = Flag("specialized", "A specialization applies", help=names, offered=bool(names))
    return [specialized, THRESHOLD, ARMS_LENGTH, *acting.roll_options(sheet, subject_of_skill("medicine"))]


def _first_aid(scene: SilhouetteScene) -> Plan:
    acting.require_living_targets(scene, because="first aid is for the living")
    require_reach(scene)
    actor, (patient,), medicine = scene.actor, scene.targets, scene.actor.skill("medicine")
    if scene["specialized"] and not (medicine and medicine.specializations):
        raise Refused(f"{actor.name} has no specialization in Medicine.", "specialized")
    roll = listed_roll(actor, scene.rules, "medicine", acting=True)
    roll, spent = acting.first_roll(scene, roll.plus(Term("specialization", int(scene["specialized"]))))
    return Plan(
        actor,
        roll,
        first_aid_threshold(scene),
        contests=[Contest(patient)],
        costs=scene.enforce_limits(acting.breaches_if_down(actor)) + acting.takes_an_action(actor) + spent,
        after_roll=[on_success(*treatment(patient, scene.rules))],
    )


def _medical_aid(scene: SilhouetteScene) -> Step:
    if scene.actor.having(MEDICAL_AID):
        raise Refused(f"{scene.actor.name} has Constant Medical Aid already. The × beside it ends it.")
    return Step([giving_medical_aid(scene.actor, scene.rules)])


FIRST_AID: SilhouetteAction = Action(
    "first-aid",
    "First aid",
    "Rolls",
    "Treat all of one patient's wounds with Medicine, so that they heal as time passes. The dying become stable.",
    _first_aid,
    _options,
    ONE,
    acting.is_person,
    target_kinds=("person",),
    default="The threshold follows from the patient's wounds, as under First aid and healing.",
)
GIVE_MEDICAL_AID: SilhouetteAction = Action(
    "medical-aid",
    "Give Constant Medical Aid",
    "GM",
    "This character's treated wounds heal faster, until the last is gone or you end it.",
    _medical_aid,
    offered=acting.is_person,
    gm=True,
    rolls=False,
)
