"""Template tags and filters that every page can use."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import segno
from django import template
from django.forms.utils import flatatt
from django.utils.safestring import SafeString, mark_safe
from lucide.templatetags.lucide import lucide

from campaigns.controls import Control
from campaigns.visibility import Visibility
from characters import action_looks
from characters.builder import FieldForm
from characters.models import Character
from characters.names import initials
from rules import results
from rules.results import Slice
from rules.values import with_minus_sign

register = template.Library()
register.filter("percent", results.percent)
register.filter("minus", with_minus_sign)
register.filter("initials", initials)
register.filter("action_look", action_looks.look_by_id)
register.filter("power_look", action_looks.power_look)
register.filter("ability_look", action_looks.ability_look)
register.filter("article_look", action_looks.article_look)
register.filter("signature_looks", action_looks.signature_looks)


@register.filter
def get(mapping: dict[str, Any], key: str) -> Any:
    return mapping.get(key)


@register.inclusion_tag("parts/control.html")
def control(control: Control) -> dict[str, Any]:
    """A labelled control with its help and error."""
    return {"control": control, "id": control.id, "attributes": flatatt(control.attributes)}


@register.inclusion_tag("characters/field_form.html")
def field_form(field: FieldForm) -> dict[str, Any]:
    return {"field": field}


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    """One of Lucide's. Words always stand beside it or label its button."""
    return mark_safe(lucide(name, size=None, **{"class": "icon", "aria-hidden": "true"}))


@register.inclusion_tag("parts/emblem.html")
def emblem(look: action_looks.Look) -> dict[str, Any]:
    """An icon in a box of its hue."""
    return {"look": look}


@register.inclusion_tag("characters/avatar.html")
def avatar(character: Character) -> dict[str, Any]:
    return {"character": character, "is_hidden": character.visibility == Visibility.HIDDEN}


@register.inclusion_tag("characters/boxes.html")
def boxes(count: int, marked: int) -> dict[str, Any]:
    return {"marks": [number < marked for number in range(count)]}


@register.simple_tag
def qr(address: str) -> SafeString:
    svg = segno.make(address).svg_inline(omitsize=True, svgclass="qr", light="#fff", title="QR code of the link")
    return mark_safe(svg.replace("<svg ", '<svg role="img" ', 1))


@register.inclusion_tag("parts/bar.html")
def bar(slices: Iterable[Slice]) -> dict[str, Any]:
    """A stacked bar of chances."""
    pieces, left = [], 0.0
    for piece in slices:
        width = float(piece.chance) * 100
        pieces.append((piece.tone, f"{left:.2f}", f"{width:.2f}"))
        left += width
    return {"pieces": pieces}
