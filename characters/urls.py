from django.urls import include, path

from characters.views import building, house_rules, library, roster, sheets

urlpatterns = [
    path("characters/new/<slug:game_id>/", sheets.new, name="character-new"),
    path("library/", library.library, name="own-library"),
    path(
        "characters/<uuid:character_id>/",
        include(
            [
                path("", sheets.sheet, name="sheet"),
                path("build/", building.builder, name="builder"),
                path("experience/", building.experience, name="experience"),
                path("manage/", sheets.manage, name="manage"),
                path("ready/", sheets.make_ready, name="character-ready"),
                path("reopen/", sheets.reopen, name="character-reopen"),
                path("waive/", sheets.waive, name="character-waive"),
                path("visibility/", sheets.set_visibility, name="character-visibility"),
                path("duplicate/", sheets.duplicate, name="character-duplicate"),
                path("delete/", sheets.delete, name="character-delete"),
                path("restore/", sheets.restore, name="character-restore"),
                path("portrait/", sheets.portrait, name="portrait"),
            ]
        ),
    ),
    path(
        "c/<uuid:campaign_id>/",
        include(
            [
                path("characters/new/", sheets.new_at_table, name="character-join"),
                path("characters/bring/", sheets.bring, name="character-bring"),
                path("roster/", roster.roster, name="roster"),
                path("house-rules/", house_rules.house_rules, name="house-rules"),
                path("library/", library.library, name="library"),
            ]
        ),
    ),
]
