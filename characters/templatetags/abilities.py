"""The icon and hue of a science or a discipline."""

from django import template

from characters.action_looks import ability_look

register = template.Library()
register.simple_tag(ability_look)
