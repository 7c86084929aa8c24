"""The languages that forms offer, by code."""

from django.conf.locale import LANG_INFO

LANGUAGES = {code: str(info["name"]) for code, info in LANG_INFO.items() if len(code) == 2} | {"zh": "Chinese"}
