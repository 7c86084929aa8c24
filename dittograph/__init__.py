"""Finds where a bank of exercises repeats itself. docs/reference/scan.md has examples."""

from typing import TYPE_CHECKING

__all__ = ["BadInput", "Bank", "Exercise", "Finding", "FindingKind", "Match", "Result", "scan"]

if TYPE_CHECKING:
    from dittograph.scanner.api import BadInput, Bank, Exercise, Finding, FindingKind, Match, Result, scan
else:

    def __getattr__(name: str) -> object:
        """Every command imports this package, and most have no use for the engine."""
        if name not in __all__:
            raise AttributeError(f"module 'dittograph' has no attribute {name!r}")
        from dittograph.scanner import api

        return getattr(api, name)
