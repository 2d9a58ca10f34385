from django.urls import include, path

from campaigns.views import campaign, joining, people

urlpatterns = [
    path("campaigns/new/", campaign.new, name="campaign-new"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("join/<slug:token>/as/<uuid:member_id>/", joining.ask_for_seat, name="seat-request"),
    path("seat/<slug:token>/", joining.take_seat, name="seat"),
    path(
        "c/<uuid:campaign_id>/",
        include(
            [
                path("people/", people.people, name="people"),
                path("people/<uuid:member_id>/role/", people.set_role, name="member-role"),
                path("people/<uuid:member_id>/remove/", people.remove, name="member-remove"),
                path("people/<uuid:member_id>/link/", people.make_seat_link, name="member-link"),
                path("people/requests/", people.seat_requests, name="seat-requests"),
                path("people/requests/<uuid:request_id>/", people.answer_seat_request, name="seat-request-answer"),
                path("waiting/", joining.wait_for_seat, name="seat-wait"),
                path("links/", people.reset_link, name="link-reset"),
                path("settings/", campaign.settings, name="settings"),
                path("keep/", campaign.keep, name="campaign-keep"),
                path("delete/", campaign.delete, name="campaign-delete"),
                path("restore/", campaign.restore, name="campaign-restore"),
            ]
        ),
    ),
]
