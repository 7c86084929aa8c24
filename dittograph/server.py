"""The web server: waitress, on a socket that is claimed before any slow work begins."""

import errno
import gc
import socket
import threading
from importlib import import_module
from typing import Any

import waitress
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from corpus.errors import Refused
from corpus.formats.limits import MAX_FILE_BYTES, MEGABYTE

THREADS = 8
# What the first page and the first chart would otherwise wait for.
_WARM = ("numpy", "scipy.sparse", "scipy.cluster.hierarchy")


def claim_port(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise Refused("A port is a number from 1 to 65535, or 0 for any free one.")
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refused(
                f"Port {port} is in use. Choose another with `--port {port % 65535 + 1}`. If Dittograph is already "
                f"running there, `dittograph sign_in_link --port {port}` gives you a link to it."
            ) from None
        raise Refused(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None


def create_server(listener: socket.socket) -> Any:
    behind_proxy: dict[str, Any] = {}
    if settings.PUBLIC_URL.startswith("https:"):
        behind_proxy = {"url_scheme": "https", "trusted_proxy": "*", "trusted_proxy_headers": {"x-forwarded-for"}}
    server = waitress.create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=THREADS,
        connection_limit=500,
        asyncore_use_poll=True,
        ident="Dittograph",
        # Room for the form around the largest file, so that a file just over its limit gets the page's own message.
        max_request_body_size=MAX_FILE_BYTES + 16 * MEGABYTE,
        **behind_proxy,
    )
    threading.Thread(target=_warm, name="warm", daemon=True).start()
    return server


def _warm() -> None:
    for module in (settings.ROOT_URLCONF, *_WARM):
        import_module(module)
    # Or every few pages would pause while the collector walks through all of these modules' objects.
    gc.freeze()
    gc.set_threshold(20_000)
