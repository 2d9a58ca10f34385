"""Template tags that draw form controls."""

from collections.abc import Iterable

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from campaigns.controls import Control
from characters.builder import Slot
from psiweb.remembering import remembered

register = template.Library()


def _options(choices: Iterable[tuple[str, str]], chosen: str) -> SafeString:
    return format_html_join(
        "", '<option value="{}"{}>{}</option>', ((id, " selected" * (id == chosen), name) for id, name in choices)
    )


@register.simple_tag
@remembered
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
@remembered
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
