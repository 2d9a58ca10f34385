"""The columns of a roster spreadsheet that hold secrets. What they read goes on no sheet."""

import re
from collections.abc import Sequence

from rules.columns import Column, is_none
from rules.layers import Layer, Secrets, read_secret
from rules.sheets import Fields
from rules.values import slug

_PATH = "secret/"


def _column(layer: Layer) -> Column:
    def read(cell: str) -> Fields:
        return {} if is_none(cell) else {_PATH + layer.id: read_secret(layer, cell)}

    return Column(_PATH + layer.id, read, is_text=True)


def _spelling(heading: str) -> str:
    """The same in the singular, and with a remark in brackets such as “(Strong)” or without."""
    words = slug(re.sub(r"\(.*\)", "", heading)).split("-")
    return "".join(re.sub("ies$", "y", word).removesuffix("s") for word in words)


class SecretColumns:
    def __init__(self, layers: Sequence[Layer]) -> None:
        self.by_spelling = {
            _spelling(heading): _column(layer) for layer in layers for heading in (layer.name, *layer.other_headings)
        }

    def column(self, heading: str) -> Column | None:
        """Words in brackets can name the layer, as in “Memories (buried)”."""
        turned = re.sub(r"(.*)\((.*)\)", r"\2 \1", heading)
        return self.by_spelling.get(_spelling(turned)) or self.by_spelling.get(_spelling(heading))


def is_secret(path: str) -> bool:
    return path.startswith(_PATH)


def secrets_in(fields: Fields) -> Secrets:
    return {path.removeprefix(_PATH): text for path, text in fields.items() if is_secret(path)}
