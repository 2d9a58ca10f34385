"""The ASGI application: Django, behind a gateway that holds the live feed's replies open."""

import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "psiweb.settings")
django_application = get_asgi_application()

from psiweb.gateway import Gateway  # noqa: E402 (it needs Django to be set up)

application = Gateway(django_application)
