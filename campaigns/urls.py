from django.urls import include, path

from campaigns import views

urlpatterns = [
    path("campaigns/new/", views.new, name="campaign-new"),
    path("join/<slug:token>/", views.join, name="join"),
    path("seat/<slug:token>/", views.take_seat, name="seat"),
    path(
        "c/<uuid:campaign_id>/",
        include(
            [
                path("people/", views.people, name="people"),
                path("people/<uuid:member_id>/role/", views.set_role, name="member-role"),
                path("people/<uuid:member_id>/remove/", views.remove, name="member-remove"),
                path("people/<uuid:member_id>/link/", views.make_seat_link, name="member-link"),
                path("links/", views.reset_link, name="link-reset"),
                path("settings/", views.settings, name="settings"),
                path("keep/", views.keep, name="campaign-keep"),
                path("delete/", views.delete, name="campaign-delete"),
                path("restore/", views.restore, name="campaign-restore"),
            ]
        ),
    ),
]
