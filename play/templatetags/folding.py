"""Folding what people write, so that one card cannot fill a phone's screen."""

from math import ceil

from django import template

register = template.Library()

PHONE_LINE_LENGTH = 40
MOST_UNFOLDED_LINES = 14


@register.filter
def is_long(text: str) -> bool:
    lines_on_a_phone = sum(max(1, ceil(len(line) / PHONE_LINE_LENGTH)) for line in text.splitlines())
    return lines_on_a_phone > MOST_UNFOLDED_LINES
