from django.urls import include, path

from psiweb import errors, views

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.healthz, name="healthz"),
    path("", include("play.urls")),
    path("", include("exchange.urls")),
    path("", include("characters.urls")),
    path("", include("campaigns.urls")),
    path("", include("accounts.urls")),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
