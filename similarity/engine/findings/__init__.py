"""What is wrong in a bank, from its texts alone: conflicts, duplicates, variants and reused sentences."""

from similarity.engine.findings.bank import Bank
from similarity.engine.findings.kinds import Finding, FindingKind, Link
from similarity.engine.findings.retirement import Obstacle, default_retirements, obstacle, soundness, why_sounder
from similarity.engine.findings.signals import SIGNALS

__all__ = [
    "SIGNALS",
    "Bank",
    "Finding",
    "FindingKind",
    "Link",
    "Obstacle",
    "default_retirements",
    "obstacle",
    "soundness",
    "why_sounder",
]
