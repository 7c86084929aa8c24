"""The number, letter or bullet that a worksheet puts before an exercise. Neither the score nor a finding reads it."""

import re

# A year, as in `1945: …`, is no item number. Nor is the start of a sum.
_ITEM_NUMBER = re.compile(r"(?:(?:Q|No\.? ?)\d{1,4}[.):]|\d{1,3}[.)]|\(\d{1,3}\)|\(?[a-z]\)|[•·]) (?![-+*/=<>×÷−])")


def without_item_number(text: str) -> str:
    number = _ITEM_NUMBER.match(text)
    return text[number.end() :] if number else text
