"""The ASGI application: Django, with the live feed served outside its per-request machinery."""

import gc
import os
import sys

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "psiweb.settings")
django.setup(set_prefix=False)

from psiweb.gateway import Gateway  # noqa: E402 (these need Django to be set up)
from psiweb.handler import Handler  # noqa: E402

application = Gateway(Handler())

# Each open stream is a few dozen objects that live for hours. Sweeping them all less often keeps rolls from pausing.
gc.freeze()
gc.set_threshold(20_000, 20, 100)

# After each of its twenty queries, a roll waits this long for a thread that is busy with a large page. Usually 5 ms.
sys.setswitchinterval(0.0005)
