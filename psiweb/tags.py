"""Template tags and filters that every page can use."""

import secrets
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import segno
from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from campaigns.controls import Control
from characters.builder import Slot
from play import cards
from rules import results
from rules.results import Die, Slice

register = template.Library()
register.filter("percent", results.percent)
register.simple_tag(cards.drawn)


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
def dice(thrown: Iterable[Die]) -> SafeString:
    def looks(die: Die) -> tuple[str, str, int]:
        shape = f"d6 pips-{die.face}" if die.sides == 6 else "d10" if die.sides == 10 else "dn"
        return f"{shape}{'' if die.counts else ' idle'}", f"{die.face}{'' if die.counts else ', not counted'}", die.face

    faces = format_html_join("", '<span class="die {}" role="img" aria-label="{}">{}</span>', map(looks, thrown))
    return format_html('<span class="dice">{}</span>', faces) if faces else faces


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


def _options(choices: Iterable[tuple[str, str]], chosen: str) -> SafeString:
    return format_html_join(
        "", '<option value="{}"{}>{}</option>', ((id, " selected" * (id == chosen), name) for id, name in choices)
    )


@register.simple_tag
@lru_cache(maxsize=4096)
def control(it: Control) -> SafeString:
    """A labelled control with its help and error. A builder draws a hundred, nearly all as they last were."""
    id = it.id
    notes = [(f"{id}-{kind}", kind, text) for kind, text in (("help", it.help), ("error", it.error)) if text]
    attributes = format_html('id="{}" name="{}"{}', id, it.name, " disabled" * it.disabled)
    if notes:
        attributes += format_html(' aria-describedby="{}"', " ".join(note[0] for note in notes))
    if it.error:
        attributes += mark_safe(' aria-invalid="true"')
    label = format_html(
        '<label for="{}">{}{}</label>',
        id,
        it.label,
        format_html(' <span class="tag">{}</span>', it.tag) if it.tag else "",
    )
    if it.widget == "flag":
        body = format_html('<input type="checkbox" {}{}>{}', attributes, " checked" * (it.value == "on"), label)
    elif it.widget == "choice":
        body = format_html("{}<select {}>{}</select>", label, attributes, _options(it.choices.items(), it.value))
    elif it.widget == "prose":
        body = format_html('{}<textarea rows="4" {}>\n{}</textarea>', label, attributes, it.value)
    else:
        body = format_html(
            '{}<input {} value="{}" inputmode="{}" autocomplete="off">', label, attributes, it.value, it.mode or "text"
        )
    said = format_html_join("", '<p id="{}" class="{}">{}</p>', notes)
    return format_html('<div class="field {}">{}{}</div>', it.widget, body, said)


@register.simple_tag
@lru_cache(maxsize=4096)
def slot(it: Slot) -> SafeString:
    """One of the builder's fields, in a form that saves it as it changes."""
    typed = it.control.widget in ("text", "prose", "number")
    conflict = ""
    if it.was != it.stored:
        saved = (
            format_html('<p class="help prose">Saved now: {}</p>', it.stored) if it.control.widget == "prose" else ""
        )
        conflict = format_html(
            '{}<button class="small" name="overwrite" value="{}">Use mine</button>', saved, it.stored
        )
    return format_html(
        '<form id="{}-form" class="slot" hx-post="" hx-trigger="change, submit{}">{}{}{}</form>',
        it.control.id,
        ", input delay:800ms" * typed,
        _names(it),
        control(it.control),
        conflict,
    )


@register.simple_tag
def remover(it: Slot, name: str) -> SafeString:
    button = format_html('<button aria-label="Remove {}">Remove</button>', name)
    return format_html('<form class="remover" hx-post="">{}{}</form>', _names(it), button)


def _names(it: Slot) -> SafeString:
    return format_html(
        '<input type="hidden" name="field" value="{}"><input type="hidden" name="was" value="{}">', it.path, it.was
    )


@register.simple_tag(takes_context=True)
def nav(context: template.Context, name: str, label: str) -> SafeString:
    viewer = context["viewer"]
    address = reverse(name, args=[viewer.campaign.pk])
    current = mark_safe(' aria-current="page"') if context["request"].path == address else ""
    return format_html('<a href="{}{}"{}>{}</a>', address, viewer.query and f"?{viewer.query}", current, label)
