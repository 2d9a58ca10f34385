"""What a player calls one of their character's actions, and how they describe it. It changes no number."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class OwnWords:
    name: str = ""
    description: str = ""

    def title(self, rule_name: str) -> str:
        """The player's name first, with the rule's beside it."""
        return f"{self.name} ({rule_name})" if self.name else rule_name
