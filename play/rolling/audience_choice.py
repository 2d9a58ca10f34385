"""Who is to see the roll that a form has armed."""

from dataclasses import dataclass

from django.http import QueryDict

from campaigns.controls import Control
from play.models import Audience

AUTO = "auto"
SECRET = (Audience.PRIVATE, Audience.BLIND)


@dataclass(frozen=True)
class AudienceChoice:
    data: QueryDict  # the form as last sent
    is_same_action: bool
    last_used: str  # with this tile

    @property
    def starting(self) -> str:
        return self.last_used if self.last_used in SECRET else AUTO

    @property
    def chosen(self) -> str:
        """Secrecy that was chosen by hand outlasts a change of tile."""
        asked = self.data.get("audience", "")
        if self.is_same_action:
            return asked or AUTO
        return asked if asked in SECRET and asked != self.data.get("last-audience") else self.starting

    def control(self, resulting: Audience | None) -> Control:
        """`resulting` is who would see the roll as it is armed, if that is known."""
        usual = f"As usual ({resulting})" if resulting and self.chosen == AUTO else "As usual"
        return Control("choice", "audience", "Who sees it", self.chosen, {AUTO: usual, **dict(Audience.choices)})
