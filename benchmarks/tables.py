"""A table of six. Run as a script in a checkout of 0.1.0, it makes one there and prints its description."""

import json

import django
from django.conf import settings


def table_of_six():
    from tests.table import Table  # it needs Django to be set up

    table = Table("silhouette")
    table.people = [table.gm, table.owner, table.other, *map(table.join, ("East", "West", "North"))]
    return table


def describe(table):
    """The stun's modifier makes it certain to wound."""
    stun = {"actor": table.hero.ref, "action": "mental-stun", "targets": table.foe.ref}
    return {
        "address": table.url("table"),
        "cookies": [person.cookies for person in table.people],
        "csrf_cookie": settings.CSRF_COOKIE_NAME,
        "stun": stun | {"o-effect": "strong", "o-modifier": 12},
    }


if __name__ == "__main__":
    django.setup()
    print(json.dumps(describe(table_of_six())))
