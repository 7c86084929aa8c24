"""The calculation that a word problem needs, as far as its numbers and its answer tell."""

import re
from itertools import combinations, permutations
from math import isclose

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_MOST_NUMBERS = 5
_LEAST_WORDS = 10


def calculations_of(text: str, answer: str) -> int:
    """A bit for each way to get the answer from the text's numbers. 0 if it is no word problem."""
    if not answer[:1].isdigit() or text.count(" ") < _LEAST_WORDS:
        return 0
    numbers = [float(number) for number in _NUMBER.findall(text)[: _MOST_NUMBERS + 1]]
    if not 2 <= len(numbers) <= _MOST_NUMBERS or len(found := _NUMBER.findall(answer)) != 1:
        return 0
    twos, threes = list(combinations(numbers, 2)), list(permutations(numbers, 3))
    ways = (
        (a + b for a, b in twos),
        (abs(a - b) for a, b in twos),
        (a * b for a, b in twos),
        (a / b for a, b in permutations(numbers, 2) if b),
        (a + b + c for a, b, c in threes),
        (abs(a + b - c) for a, b, c in threes),
    )
    result = float(found[0])
    # The first bit stands for any other way.
    return sum(2 << bit for bit, way in enumerate(ways) if any(isclose(value, result) for value in way)) or 1
