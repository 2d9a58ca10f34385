from django.urls import path

from exchange.api.root import api
from exchange.views import connections, downloads, own_uploads, table_uploads

urlpatterns = [
    path("api/v1/", api.urls),
    path("import/", own_uploads.import_file, name="import"),
    path("account/export/", downloads.account, name="account-export"),
    path("characters/<uuid:character_id>/export/", downloads.character, name="character-export"),
    path("characters/<uuid:character_id>/dossier/export/", downloads.dossier, name="dossier-export"),
    path("c/<uuid:campaign_id>/import/", table_uploads.at_table, name="table-import"),
    path("c/<uuid:campaign_id>/import/template/", downloads.roster_template, name="roster-template"),
    path("c/<uuid:campaign_id>/export/", downloads.campaign, name="campaign-export"),
    path("c/<uuid:campaign_id>/export/secrets/", downloads.secrets, name="secrets-export"),
    path("c/<uuid:campaign_id>/export/log/<slug:kind>/", downloads.log, name="log-export"),
    path("c/<uuid:campaign_id>/export/journal/<slug:evening_key>/", downloads.evening, name="journal-export"),
    path("c/<uuid:campaign_id>/connections/", connections.connections, name="connections"),
]
