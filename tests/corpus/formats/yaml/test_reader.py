import pytest

from corpus.formats import limits
from corpus.formats.errors import FormatError
from tests.corpus.formats.files import lines_of, reading_of

BANK = """language: en
questions:
  - sentence: The light is ___.
    options: [on, off, no]
    answer: off
  - sentence: We leave at ___.
    options:
      - 10:30
      - 007
    answer: 0
"""


@pytest.mark.parametrize("name", ["bank.yaml", "pasted"])
def test_values_stay_as_they_were_typed(name):
    assert lines_of(name, BANK) == ["The light is [off~on~no].", "We leave at [10:30~007]."]


def test_damage_is_named_with_its_line():
    with pytest.raises(FormatError, match="YAML is damaged at line 3"):
        reading_of("bank.yml", "- text: Bees ___.\n  answer: fly\n answer: hum")


@pytest.mark.parametrize(
    "text", ["a: &a [1, 2, 3, 4]\nb: &b [*a, *a, *a, *a]\nc: [*b, *b, *b, *b]", "[" * 70 + "]" * 70, "&a [*a]"]
)
def test_aliases_and_nesting_are_held_to_the_limits(monkeypatch, text):
    monkeypatch.setattr(limits, "MAX_YAML_VALUES", 100)
    with pytest.raises(FormatError, match="which is the limit"):
        reading_of("bank.yaml", text)
