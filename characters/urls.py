from django.urls import include, path

from characters.views import (
    building,
    experience,
    house_rules,
    library,
    managing,
    roster,
    secrets,
    selection,
    sheets,
    starting,
)

urlpatterns = [
    path("characters/new/<slug:game_id>/", starting.new, name="character-new"),
    path("library/", library.library, name="own-library"),
    path(
        "characters/<uuid:character_id>/",
        include(
            [
                path("", sheets.sheet, name="sheet"),
                path("build/", building.builder, name="builder"),
                path("experience/", experience.experience, name="experience"),
                path("manage/", managing.manage, name="manage"),
                path("secrets/", secrets.secrets, name="secrets"),
                path("ready/", managing.make_ready, name="character-ready"),
                path("reopen/", managing.reopen, name="character-reopen"),
                path("waive/", managing.waive, name="character-waive"),
                path("visibility/", managing.set_visibility, name="character-visibility"),
                path("duplicate/", managing.duplicate, name="character-duplicate"),
                path("delete/", managing.delete, name="character-delete"),
                path("restore/", managing.restore, name="character-restore"),
                path("portrait/", sheets.portrait, name="portrait"),
            ]
        ),
    ),
    path(
        "c/<uuid:campaign_id>/",
        include(
            [
                path("characters/new/", starting.new_at_table, name="character-join"),
                path("characters/bring/", starting.bring, name="character-bring"),
                path("roster/", roster.roster, name="roster"),
                path("roster/change/", selection.change_selected, name="roster-change"),
                path("house-rules/", house_rules.house_rules, name="house-rules"),
                path("library/", library.library, name="library"),
            ]
        ),
    ),
]
