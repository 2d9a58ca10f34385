"""Template tags and filters that every page can use."""

import secrets
from collections.abc import Hashable, Iterable
from typing import Any

import segno
from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from play import cards
from psiweb.remembering import remembered
from rules import results
from rules.results import Line, Slice

register = template.Library()
register.filter("percent", results.percent)
register.simple_tag(cards.drawn)


@register.simple_tag
@remembered
def part(name: str, it: Hashable) -> SafeString:
    """A template that depends on nothing but one frozen value. A page that refreshes draws most such as they were."""
    return mark_safe(render_to_string(name, {"it": it}))


@register.simple_tag
def figures(lines: Iterable[Line]) -> SafeString:
    return part("characters/figures.html", tuple(lines))


@register.filter
def minus(number: int) -> str:
    return str(number).replace("-", "−")


@register.filter
def get(mapping: dict[str, Any], key: str) -> Any:
    return mapping.get(key)


@register.simple_tag
def key() -> SafeString:
    """Makes a form's request happen once, however often it is sent. The page mints the next after each success."""
    return format_html('<input type="hidden" name="key" value="{}">', secrets.token_hex(16))


@register.simple_tag
def qr(address: str) -> SafeString:
    svg = segno.make(address).svg_inline(omitsize=True, svgclass="qr", light="#fff", title="QR code of the link")
    return mark_safe(svg.replace("<svg ", '<svg role="img" ', 1))


@register.simple_tag
def bar(slices: Iterable[Slice]) -> SafeString:
    """A stacked bar. The same figures always stand beside it as text, so it is hidden from screen readers."""
    rects, left = "", 0.0
    for piece in slices:  # a tone is one of the engine's few words, so nothing here needs escaping
        width = float(piece.chance) * 100
        rects += f'<rect class="{piece.tone}" x="{left:.2f}%" width="{width:.2f}%" height="100%"/>'
        left += width
    return mark_safe(f'<svg class="bar" aria-hidden="true">{rects}</svg>')


@register.simple_tag(takes_context=True)
def nav(context: template.Context, name: str, label: str) -> SafeString:
    viewer = context["viewer"]
    address = reverse(name, args=[viewer.campaign.pk])
    current = mark_safe(' aria-current="page"') if context["request"].path == address else ""
    return format_html('<a href="{}{}"{}>{}</a>', address, viewer.query and f"?{viewer.query}", current, label)
