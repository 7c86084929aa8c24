from django.urls import include, path

import accounts.urls
import review.urls

urlpatterns = [
    path("", include(accounts.urls.pages + review.urls.pages)),
    path("api/", include((accounts.urls.api + review.urls.api, "api"))),
]
