from typing import Any, ClassVar

from django.contrib.auth.decorators import login_required
from django.urls import include, path
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView

import accounts.urls
import review.urls
from dittograph.health import health


class _Generator(SchemaGenerator):
    """The schema is the same for everyone, and slow to make."""

    made: ClassVar[dict[str, Any]] = {}

    def get_schema(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        if not self.made:
            self.made.update(super().get_schema(*args, **kwargs))
        return self.made


_schema = path("schema/", SpectacularJSONAPIView.as_view(generator_class=_Generator), name="schema")
# The split view keeps its script out of the page, as the content security policy asks.
_docs = login_required(SpectacularSwaggerSplitView.as_view(url_name="api:schema"))

urlpatterns = [
    path("", include([*accounts.urls.pages, *review.urls.pages])),
    path("health/", health, name="health"),
    path("api/docs/", _docs, name="api-docs"),
    path("api/", include(([_schema, *accounts.urls.api, *review.urls.api], "api"))),
]

handler400 = "dittograph.error_pages.bad_request"
handler403 = "dittograph.error_pages.forbidden"
handler404 = "dittograph.error_pages.not_found"
handler500 = "dittograph.error_pages.server_error"
