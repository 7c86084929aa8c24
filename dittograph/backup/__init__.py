"""Backups, which move between SQLite and PostgreSQL and from one release to the next.

A backup is JSON Lines in one Zstandard frame: a header, then each table's head and its rows, then an end mark. The
header names the migrations that the rows fit, so a later release can build those very tables and migrate them on.
"""
