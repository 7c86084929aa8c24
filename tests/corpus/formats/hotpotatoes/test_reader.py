import pytest

from tests.corpus.formats.files import reading_of


def answer(text, correct=1):
    return f"<answer><text>{text}</text><correct>{correct}</correct></answer>"


GAP = f"<question-record>{answer('caf&amp;#x00E9;')}{answer('')}</question-record>"
QUESTION = (
    "<question>Who flies?</question><question-type>1</question-type>"
    f"<answers>{answer('dogs', 0)}{answer('bees')}</answers>"
)
PAIR = "<pair><left-item><text>Biene</text></left-item><right-item><text>bee</text></right-item></pair>"
ORDER = "<main-order><segment>Bees</segment><segment>fly</segment><segment>.</segment></main-order>"


@pytest.mark.parametrize(
    ("program", "data", "shown"),
    [
        (
            "jcloze",
            f"<gap-fill>The {GAP} is &amp;#x003C;b&amp;#x003E;open&amp;#x003C;/b&amp;#x003E;.</gap-fill>",
            "The [café] is open.",
        ),
        (
            "jquiz",
            f"<questions><question-record>{QUESTION}</question-record><question-record/></questions>",
            "Who flies? [bees]",
        ),
        ("jmatch", f"<matching-exercise>{PAIR}</matching-exercise>", "Town [Biene = bee]"),
        ("jmix", f"<jumbled-order-exercise>{ORDER}</jumbled-order-exercise>", ". / Bees / fly [Bees fly.]"),
    ],
)
def test_each_program_is_read(program, data, shown):
    xml = f'<?xml version="1.0"?><hotpot-{program}-file><data><title>Town</title>{data}</data></hotpot-{program}-file>'
    (record,) = reading_of("task.jcl", xml).records
    assert (record.section, record.content.inline) == ("Town", shown)
