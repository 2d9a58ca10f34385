from importlib import import_module

from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "play"

    def ready(self) -> None:
        # These modules hold signal receivers.
        import_module("play.dossier.notes")
        import_module("play.journal.writing")
        import_module("play.leaving")
        import_module("play.log.entries")
        import_module("play.scenes.starting_places")
