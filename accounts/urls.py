from django.urls import URLPattern, path

from accounts import signing_in

pages = [path("sign-in/<str:secret>/", signing_in.sign_in_link, name="sign-in-link")]
api: list[URLPattern] = []
