"""What an export would leave out, and the change list. Both are kept until somebody changes the corpus."""

import threading
from collections.abc import Hashable
from typing import Any

from cachetools import LRUCache, cached

from corpus.exporting import changes as change_list
from corpus.exporting.exports import losses_of
from corpus.fingerprints import fingerprint
from corpus.models import Corpus

CACHE_CHANGES = 200_000


def version_of(corpus: Corpus) -> str:
    """Whatever changes an export is an action or a new file. The times are in it since a restore uses ids again."""
    action = corpus.actions.order_by("pk").values_list("pk", "created").last()
    file = corpus.source_files.filter(hidden=False).order_by("created").values_list("created").last()
    return fingerprint([corpus.pk, corpus.created, action, file])


def _key(corpus: Corpus, *asked: Any) -> Hashable:
    return version_of(corpus), *asked


losses = cached(LRUCache(256), _key, threading.Lock())(losses_of)
changes = cached(LRUCache(CACHE_CHANGES, lambda found: min(len(found) + 1, CACHE_CHANGES)), _key, threading.Lock())(
    change_list.changes
)
