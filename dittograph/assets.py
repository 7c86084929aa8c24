"""Static files, served from where they are installed. Plotly is large, so it is compressed once and cached for good."""

import gzip
import logging
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile

from corpus.files import drafting

log = logging.getLogger(__name__)

PLOTLY = "plotly/plotly.min.js"


@cache
def _plotly_version() -> str:
    return version("plotly")


class Storage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(name) + (f"?v={_plotly_version()}" if name == PLOTLY else "")


class StaticFiles(WhiteNoiseMiddleware):
    def immutable_file_test(self, path: str, url: str) -> bool:
        return url.endswith(PLOTLY)

    def get_static_file(self, path: str, url: str, stat_cache: Any = None) -> StaticFile:
        if not url.endswith(PLOTLY):
            return super().get_static_file(path, url, stat_cache)
        headers = Headers([])
        self.add_mime_headers(headers, path, url)
        self.add_cache_headers(headers, path, url)
        return StaticFile(path, headers.items(), encodings=_compressed(Path(path)))


def _compressed(script: Path) -> dict[str, str]:
    target = settings.CACHE_DIR / f"plotly-{_plotly_version()}.min.js.gz"
    try:
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            with drafting(target) as draft:
                draft.write_bytes(gzip.compress(script.read_bytes(), compresslevel=6))
    except OSError as error:
        log.warning("Plotly is served uncompressed, because %s cannot be written: %s", target, error.strerror)
        return {}
    return {"gzip": str(target)}
