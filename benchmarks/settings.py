"""The product's settings, with the bare view beside its own."""

from psiweb.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.bare"
ASGI_APPLICATION = "benchmarks.asgi.application"
