"""What each column holds, told from its values where its name is unknown or misleads."""

from collections.abc import Mapping, Sequence
from typing import Any

from corpus.formats.fields.guesses import answers, others, texts
from corpus.formats.fields.guesses.sample import GROUP_NAME, OWN_NAME, Guess, Sample
from corpus.formats.fields.roles import FIRST_NUMBERS, VARIANTS, assign_roles

__all__ = ["GROUP_NAME", "OWN_NAME", "Guess", "guess_gap_roles", "guess_roles"]


def guess_roles(
    headers: Sequence[str], rows: Sequence[Mapping[str, Any]], chosen: Mapping[str, str], has_names: bool = True
) -> Guess:
    """`chosen` roles always stand."""
    guess = Guess(assign_roles(headers, {name: VARIANTS.get(own, own) for name, own in chosen.items()}))
    guess.first_number = next((FIRST_NUMBERS[role] for role in chosen.values() if role in FIRST_NUMBERS), None)
    guess.first_is_right = "options_right_first" in chosen.values()
    sample = Sample(guess, rows, chosen, has_names)
    guess.is_native = answers.is_native(sample)
    if not guess.is_native:
        texts.find_text(sample)
        answers.find_options(sample)
        answers.find_answer(sample)
        others.find_the_rest(sample)
    return guess


def guess_gap_roles(headers: Sequence[str], rows: Sequence[Mapping[str, Any]]) -> Guess:
    """For the entries of a list of gaps, which have no text of their own."""
    renamed = {"hint": "gap_hints", "text": "extra"}
    guess = Guess({header: renamed.get(role, role) for header, role in assign_roles(headers, {}).items()})
    if "answers" not in guess.roles.values() or "extra" in guess.roles.values():
        sample = Sample(guess, rows, {}, has_names=True)
        answers.find_options(sample)
        answers.find_answer(sample)
        others.find_by_name(sample, "alternatives")
    return guess
