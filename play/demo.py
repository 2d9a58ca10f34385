"""The demo table: a campaign of one's own, ready to roll."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from campaigns.models import Campaign
from campaigns.services import campaign_create
from campaigns.visibility import Viewer, Visibility
from characters.services import character_seat, npcs_add
from play.demo_scenes import demo_scenes_create
from play.demo_secrets import demo_secrets_prepare
from play.messages.sending import message_send
from play.scenes.staging import scene_stage
from rules.games import AnyGame

DEMO_LIFE = timedelta(days=3)
_CLOSED_SHEETS = ("inquisitor", "stalker", "queen")  # by the ids of presets. A player's odds against them are a range


@transaction.atomic
def demo_create(*, user: User, game: AnyGame) -> Campaign:
    gm = campaign_create(user=user, name=f"{game.name} demo", game_id=game.id, gm_name="GM", is_demo=True)
    viewer, rules, made = Viewer(gm.campaign, gm), gm.campaign.rules, game.presets
    characters = {}
    for concept, background in zip(made.concepts, made.backgrounds, strict=True):
        sheet = game.make(concept.name, rules, concept, background)
        characters[concept.id] = character_seat(viewer=viewer, sheet=sheet, ready=True)
    for enemy in made.enemies:
        sheet = game.make(enemy.name, rules, enemy, npc=True)
        visibility = Visibility.STAGE if enemy.id in _CLOSED_SHEETS else Visibility.OPEN
        (characters[enemy.id],) = npcs_add(viewer=viewer, sheets=[sheet], visibility=visibility)
    demo_secrets_prepare(viewer=viewer, characters=characters)
    opening, *_ = demo_scenes_create(viewer=viewer, characters=characters)
    scene_stage(viewer=viewer, scene=opening)
    message_send(
        viewer=viewer,
        text="Pick a power and a target, see the odds, and roll. Tap a place on the plan to move there. "
        "The GM can start the fight, stage the next scene from Prepare, and undo anything.",
    )
    # Set last, so that whatever is newer than the campaign was added by its visitor.
    Campaign.objects.filter(pk=gm.campaign_id).update(created_at=timezone.now())
    return gm.campaign


def abandoned_demos() -> QuerySet[Campaign]:
    """Old demo tables that nobody kept, joined or added to, and that nobody has rolled at lately."""
    old = timezone.now() - DEMO_LIFE
    demos = Campaign.objects.filter(is_demo=True, created_at__lt=old, inventions=None, recaps=None, journal_notes=None)
    demos = demos.exclude(scenes__came_with_demo=False)
    used = demos.filter(Q(characters__created_at__gt=F("created_at"))) | demos.filter(entries__created_at__gt=old)
    joined = demos.annotate(seats=Count("members")).filter(seats__gt=1)
    return Campaign.objects.filter(
        pk__in=demos.exclude(pk__in=used.values("pk")).exclude(pk__in=joined.values("pk")).values("pk")
    )
