"""Template tags and filters that every page can use."""

import secrets
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any

import segno
from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from play import cards
from rules import results
from rules.results import Line, Slice

register = template.Library()
register.filter("percent", results.percent)
register.simple_tag(cards.drawn)


@register.simple_tag
@lru_cache(maxsize=2048)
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
    parts, left = [], 0.0
    for part in slices:
        width = float(part.chance) * 100
        parts.append((part.tone, f"{left:.2f}", f"{width:.2f}"))
        left += width
    rects = format_html_join("", '<rect class="{}" x="{}%" width="{}%" height="100%"/>', parts)
    return format_html('<svg class="bar" aria-hidden="true">{}</svg>', rects)


@register.simple_tag(takes_context=True)
def nav(context: template.Context, name: str, label: str) -> SafeString:
    viewer = context["viewer"]
    address = reverse(name, args=[viewer.campaign.pk])
    current = mark_safe(' aria-current="page"') if context["request"].path == address else ""
    return format_html('<a href="{}{}"{}>{}</a>', address, viewer.query and f"?{viewer.query}", current, label)
