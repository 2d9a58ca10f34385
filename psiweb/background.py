"""Work that each server process does in the background."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from accounts.models import Allowance, User
from campaigns.models import RESTORABLE, Campaign, SeatLink
from characters.models import Character, Invention, Removal
from exchange.discord.delivery import deliver
from play.demo import abandoned_demos
from play.live.threads import Threads
from play.log.entries import index_backlog
from psiweb.models import Press
from psiweb.presses import KEPT_FOR

logger = logging.getLogger(__name__)


@transaction.atomic
def tidy() -> None:
    """Clears away what is past restoring, demo tables that nobody used, and guests who have nothing."""
    now = timezone.now()
    Campaign.objects.filter(deleted_at__lt=now - RESTORABLE).delete()
    Character.objects.filter(deleted_at__lt=now - RESTORABLE).delete()
    Invention.with_deleted.filter(deleted_at__lt=now - RESTORABLE).delete()
    Removal.objects.filter(created_at__lt=now - RESTORABLE).delete()
    abandoned_demos().delete()
    SeatLink.objects.filter(expires_at__lt=now).delete()
    Allowance.objects.filter(renews_at__lt=now).delete()
    Press.objects.filter(created_at__lt=now - KEPT_FOR).delete()
    idle = User.objects.guests().filter(date_joined__lt=now - RESTORABLE)
    idle.filter(seats=None, characters=None, inventions=None).delete()
    call_command("clearsessions")


async def _every(seconds: float, task: Callable[[], None]) -> None:
    thread = Threads(task.__name__, 1)
    try:
        while True:
            try:
                await thread.run(task)
            except Exception:
                logger.exception("A task failed, and will be tried again.")
            await asyncio.sleep(seconds)
    finally:
        await asyncio.to_thread(thread.executor.shutdown)  # one that is under way finishes before the database stops


def forever() -> list[Coroutine[Any, Any, None]]:
    return [_every(3600, tidy), _every(1, deliver), _every(1, index_backlog)]
