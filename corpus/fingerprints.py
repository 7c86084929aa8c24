"""Telling whether things are still as they were, without keeping them."""

import hashlib

import orjson


def fingerprint(facts: object) -> str:
    """Of anything that JSON can hold. Digests and proposed orders store these, so the method never changes."""
    return hashlib.blake2b(orjson.dumps(facts), digest_size=12).hexdigest()
