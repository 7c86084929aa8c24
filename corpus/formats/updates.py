"""Giving a file back with what was done to its exercises."""


def worth_keeping(family: str, name: str, data: bytes) -> bytes:
    return data if family in ("table", "json", "moodle", "gift", "anki") else b""
