from importlib import import_module

from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        import_module("characters.services.departures")  # for its signal receivers
