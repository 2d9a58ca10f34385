"""The floor: a Django view that commits one row and notifies its listeners, on the same server and middleware."""

from django.db import connection, transaction
from django.http import HttpResponse
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt


@csrf_exempt
def commit(request):
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("INSERT INTO bare DEFAULT VALUES")
        cursor.execute("NOTIFY bare")
    return HttpResponse(status=204)


urlpatterns = [path("bare/", commit), path("", include("psiweb.urls"))]
