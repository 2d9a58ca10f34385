"""Reading the secrets that a GM has prepared. Whoever calls this has checked that a GM is asking."""

from collections import defaultdict
from collections.abc import Iterable
from uuid import UUID

from characters.models import Secret
from rules.layers import Secrets


def secrets_by_ref(character_ids: Iterable[UUID | str]) -> defaultdict[str, Secrets]:
    found = defaultdict[str, Secrets](dict)
    for secret in Secret.objects.filter(character__pk__in=list(character_ids)).order_by("layer"):
        found[str(secret.character_id)][secret.layer] = secret.text
    return found
