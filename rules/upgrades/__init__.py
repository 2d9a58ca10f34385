"""The one place where a file of an older version is brought up to date.

Every reader passes its data through its format's `upgraded`, and then needs to know only the newest version. To change
a format, add a step to it here, publish a schema for the new version, and keep a sample of the old in tests/samples.

A step takes the plain data of one version and returns that of the next, leaving its argument as it was. It must not use
the classes that read the newest version, since those will change again. A sheet inside a scene or a campaign has a
version of its own, and is upgraded when it is read.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from rules.errors import RulesError
from rules.upgrades import campaign

PlainData = dict[str, Any]


@dataclass(frozen=True)
class FileFormat:
    noun: str
    steps: tuple[Callable[[PlainData], PlainData], ...] = ()  # the first makes version 2 out of version 1
    has_header: bool = True  # if not, a file names no format, and one that names no version is of version 1

    @property
    def name(self) -> str:
        return f"psiweb-{self.noun}"

    @property
    def version(self) -> int:
        return len(self.steps) + 1

    def version_of(self, data: Any) -> int:
        """The wrong kind of file, a damaged header and a file that is too new each get their own message."""
        if not isinstance(data, dict) or (self.has_header and data.get("format") != self.name):
            found = data.get("format") if isinstance(data, dict) else None
            instead = f"it is a “{str(found)[:40]}” file" if found else f"it lacks “format”: “{self.name}”"
            raise RulesError(f"This is not a Psiweb {self.noun}: {instead}.")
        version = data.get("version", None if self.has_header else 1)
        if type(version) is not int or version < 1:
            raise RulesError(
                f"This {self.noun} is damaged: its “version” should be a whole number, such as {self.version}."
            )
        if version > self.version:
            raise RulesError(
                f"This {self.noun} is of version {version}, and this Psiweb reads up to {self.version}. Upgrade Psiweb."
            )
        return version

    def upgraded(self, data: Any) -> PlainData:
        current: PlainData = data
        for version in range(self.version_of(data), self.version):
            with self._blaming_the_file(version):
                current = self.steps[version - 1](current) | {"version": version + 1}
        return current

    @contextmanager
    def _blaming_the_file(self, version: int) -> Iterator[None]:
        """Steps read data that nothing has checked yet."""
        try:
            yield
        except KeyError as error:
            raise RulesError(f"This {self.noun} is damaged: a part of it lacks “{error.args[0]}”.") from None
        except (AttributeError, IndexError, TypeError, ValueError):
            raise RulesError(f"This {self.noun} is damaged: it is not laid out as version {version} is.") from None


def _only_additions(old: PlainData) -> PlainData:
    """The step to a version that adds keys, and reads all the old ones as before."""
    return old


CHARACTER = FileFormat("character", (_only_additions,))
SCENE = FileFormat("scene", (_only_additions,), has_header=False)
LOG = FileFormat("log", (_only_additions,))
CAMPAIGN = FileFormat("campaign", (campaign.to_version_2,))
