"""What the OpenAPI schema says of every endpoint: its role, its errors and how to retry it."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter

_ERRORS = {
    "400": "The input is not valid. The body has `detail`, or a list of messages for each field.",
    "401": "No valid token was sent.",
    "403": "Your role does not allow this.",
    "404": "It does not exist, or you are not in its corpus.",
}
_WRITE_ERRORS = {
    "409": "It cannot be done as things stand, and nothing was changed. `detail` says why.",
    "422": "The Idempotency-Key was used for another request.",
}


class Schema(AutoSchema):
    def get_description(self) -> str:  # type: ignore[override]
        role = getattr(self.view, "roles", {}).get(self.method)
        return f"{super().get_description()}\n\n{f'Least role: {role.label.lower()}.' if role else ''}".strip()

    def get_filter_backends(self) -> list[Any]:
        has_filters = hasattr(self.view, "filterset_class") or hasattr(self.view, "filterset_fields")
        return super().get_filter_backends() if has_filters else []

    def get_override_parameters(self) -> list[Any]:
        if self.method == "GET":
            return []
        advice = "Any text of your own. Sent again within a day, the request is answered as before and not repeated."
        return [OpenApiParameter("Idempotency-Key", str, OpenApiParameter.HEADER, description=advice)]

    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        if operation := super().get_operation(*args, **kwargs):
            for status, meaning in (_ERRORS if self.method == "GET" else _ERRORS | _WRITE_ERRORS).items():
                operation["responses"].setdefault(status, {"description": meaning})
        return operation


class TokenScheme(OpenApiAuthenticationExtension):
    target_class = "accounts.tokens.TokenAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
