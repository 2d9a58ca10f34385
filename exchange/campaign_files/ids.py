"""Members, characters, scenes and places get new ids on their way into a campaign file, and again on the way out."""

import re
from collections.abc import Callable
from uuid import UUID

_UUID = re.compile(rb"[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}")


class NewIds:
    def __init__(self, make_id: Callable[[], UUID]) -> None:
        self._make_id = make_id
        self._new_by_old: dict[bytes, bytes] = {}

    def of(self, old: UUID) -> UUID:
        """The new id, which is made when it is first asked for."""
        key = str(old).encode()
        if key not in self._new_by_old:
            self._new_by_old[key] = str(self._make_id()).encode()
        return UUID(self._new_by_old[key].decode())

    def of_optional(self, old: UUID | None) -> UUID | None:
        return None if old is None else self.of(old)

    def replaced_in(self, json: bytes) -> bytes:
        """Ids stand in conditions, scenes and results too, so they are changed in a record's text as a whole."""
        return _UUID.sub(lambda match: self._new_by_old.get(match[0], match[0]), json)
