import pytest

from corpus.formats.errors import FormatError
from tests.corpus.formats.files import lines_of, reading_of


@pytest.mark.parametrize(
    "entry",
    [
        '{"question": "Bees ___.", "options": ["bark", "fly"], "answer": 1}',
        '("Bees ___.", ["bark", "fly"], "fly")',
        'Question(text="Bees ___.", choices=["bark", "fly"], correct="B", kind=Kind.GAP)',
    ],
)
def test_a_list_in_a_program_is_read(entry):
    assert lines_of("quiz.py", f"COLOURS = ['red']\nBANK = [{entry}]\nask(BANK)") == ["Bees [fly~bark]."]


def test_damage_is_named_with_its_line():
    with pytest.raises(FormatError, match="damaged at line 2"):
        reading_of("quiz.py", "x = 1\nBANK = [}")
