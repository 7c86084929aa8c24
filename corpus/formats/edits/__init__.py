"""Carrying an edit into a file without touching anything else. Every format's updater.py builds on these."""
