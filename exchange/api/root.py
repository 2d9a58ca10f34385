"""The API as a whole: its tokens, its errors, and the routers of its parts."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import ValidationError
from ninja.operation import Operation
from ninja.parser import Parser
from ninja.security import HttpBearer

from accounts import limits
from campaigns.visibility import Viewer
from exchange.api import characters, defences, log, messages, rolls
from exchange.api.tokens import viewer_for
from rules.files import read_json


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Viewer | None:
        if viewer := viewer_for(token):
            limits.API.spend(viewer.seat.pk)
        return viewer


class StrictJson(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        return read_json(request.body)


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Generated clients name their methods by these, so they do not follow the module that holds the view."""
        return f"exchange_api_{operation.view_func.__name__}"


api = Api(
    title="Psiweb",
    version="1",
    description="Characters, odds, rolls, messages and the log of the one campaign that the token belongs to.",
    auth=Bearer(),
    parser=StrictJson(),
    docs_url=None,
    urls_namespace="api",
)
for part in (characters, rolls, messages, defences, log):
    api.add_router("", part.router)


@api.exception_handler(ValidationError)
def _explain_invalid_request(request: HttpRequest, error: ValidationError) -> HttpResponse:
    faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors[:5])
    return api.create_response(request, {"detail": "; ".join(faults)}, status=422)
