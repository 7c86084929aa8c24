import pytest

from corpus.formats.errors import FormatError, NoExercises
from tests.corpus.formats.files import lines_of, reading_of


@pytest.mark.parametrize(
    "program",
    [
        "// Verbs\nwindow.bank = [\n"
        "  {text: 'It\\'s ___.', options: ['cafe', \"caf\\u00e9\"], correctAnswers: [1],},\n];",
        "import { Q } from './q';\nconst colours = ['red'];\n"
        "export const bank: Q[] = [{q: `It's ` + '___.', o: ['cafe', 'café'], a: 1, kind: Kind.Gap}] as const;",
        "function start() { const bank = [new Question(\"It's ___.\", ['cafe', 'café'], 'café')]; show(bank); }",
        """const bank = JSON.parse(`[{"q": "It's ___.", "o": ["cafe", "café"], "a": 1}]`);""",
        "export default [question({sentence: \"It's ___.\", answer: 'café', wrong: ['cafe']}), ...more];",
    ],
)
def test_a_list_in_a_program_is_read(program):
    assert lines_of("bank.ts", program) == ["It's [café~cafe]."]


def test_the_script_of_a_web_page_is_read():
    page = (
        "<!DOCTYPE html>\n<html><p>It's [a] quiz.</p><script>const bank = [{q: 'Bees ___.', a: 'fly'}]</script></html>"
    )
    assert lines_of("index.html", page) == ["Bees [fly]."]


def test_lists_are_sections_by_their_names():
    program = "const present = [{q: 'Bees ___.', a: 'fly'}];\nconst past = [{q: 'Bees ___.', a: 'flew'}];"
    assert [record.section for record in reading_of("pasted", program).records] == ["present", "past"]


def test_a_program_without_a_list_is_called_program_code():
    with pytest.raises(NoExercises, match="program code"):
        reading_of("app.js", "fetch(url, {method: 'GET'}).then((bank) => show(bank[0]));")


def test_a_damaged_list_is_refused_with_its_line():
    with pytest.raises(FormatError, match="damaged at line [23]"):
        reading_of("bank.js", "const bank = [\n{q: 'Bees ___.', a: 'fly'}\n{q: 'Dogs ___.', a: 'bark'}\n];")
