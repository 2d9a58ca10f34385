"""The ASGI application: Django, with the live feed served outside its per-request machinery."""

import gc
import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "psiweb.settings")
django_application = get_asgi_application()

from psiweb.gateway import Gateway  # noqa: E402 (it needs Django to be set up)

application = Gateway(django_application)

# Each open stream is a few dozen objects that live for hours. Sweeping them all less often keeps rolls from pausing.
gc.freeze()
gc.set_threshold(20_000, 20, 100)
