"""Texts as tagged tokens: what is scored of an exercise, and the spaCy pipelines that tag it."""
