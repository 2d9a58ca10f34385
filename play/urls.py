from django.urls import include, path

from play.views import (
    actions,
    encounters,
    feed,
    gear,
    history,
    levelling,
    log,
    lookup,
    matchups,
    practice,
    prepare,
    table,
)

urlpatterns = [
    path("demo/<slug:game_id>/", table.demo, name="demo"),
    path("watch/<slug:token>/", table.watch, name="watch"),
    path("odds/<slug:game_id>/", lookup.public_odds, name="public-odds"),
    path("rules/<slug:game_id>/", lookup.reference, name="reference"),
    path("characters/<uuid:character_id>/picks/", levelling.picks, name="level-picks"),
    path("characters/<uuid:character_id>/conditions/end/", actions.end_condition, name="condition-end"),
    path("characters/<uuid:character_id>/turn/end/", encounters.end_turn, name="turn-end"),
    path("characters/<uuid:character_id>/practice/", practice.practice, name="practice"),
    path("characters/<uuid:character_id>/gear/", gear.edit_gear, name="gear"),
    path(
        "c/<uuid:campaign_id>/",
        include(
            [
                path("", table.table, name="table"),
                path("roller/", table.roller, name="roller"),
                path("roll/", table.roll, name="roll"),
                path("feed/", feed.feed, name="feed"),
                path("log/", history.history, name="history"),
                path("log/older/", history.older, name="older"),
                path("log/<uuid:entry_id>/", log.entry, name="entry"),
                path("log/<uuid:entry_id>/accept/", actions.accept, name="accept"),
                path("log/<uuid:entry_id>/undo/", actions.undo, name="undo"),
                path("log/<uuid:entry_id>/reveal/", actions.reveal, name="reveal"),
                path("log/<uuid:entry_id>/overrule/", actions.overrule, name="overrule"),
                path("log/<uuid:entry_id>/reroll/", actions.reroll, name="reroll"),
                path("call/", actions.call, name="call"),
                path("pending/<uuid:pending_id>/", actions.answer, name="answer"),
                path("step/", actions.step, name="step"),
                path("level-up/", levelling.level_up, name="level-up"),
                path("encounter/", encounters.encounter, name="encounter"),
                path("note/", actions.note, name="note"),
                path("prepare/", prepare.scene_list, name="prepare"),
                path("prepare/<uuid:scene_id>/", prepare.scene_page, name="prepare-scene"),
                path("prepare/<uuid:scene_id>/manage/", prepare.manage_scene, name="prepare-manage"),
                path("matchups/", matchups.matchups, name="matchups"),
                path("forecast/", matchups.forecast, name="forecast"),
                path("rules/", lookup.reference, name="table-reference"),
            ]
        ),
    ),
]
