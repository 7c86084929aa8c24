import pytest

from corpus.formats.errors import NoExercises
from tests.corpus.formats.files import lines_of, reading_of


@pytest.mark.parametrize(
    "question",
    [
        '<question><text>Bees ___.</text><option correct="true">fly</option><option>bark</option></question>',
        '<item question="Bees ___." answer="fly"><choices><c>fly</c><c>bark</c></choices></item>',
    ],
)
def test_an_apps_own_xml_is_read(question):
    assert lines_of("bank.xml", f"<quiz>{question * 2}</quiz>") == ["Bees [fly~bark]."] * 2


def test_other_xml_is_named_by_its_root():
    with pytest.raises(NoExercises, match="starts with <project>"):
        reading_of("pom.xml", '<project xmlns="urn:build"><name>Quiz</name></project>')


def test_tags_inside_a_sentence_keep_its_words_together():
    sentences = ['Bees <gap answer="make"/> honey.', "A <b>goat</b> <gap>eats</gap> grass."]
    items = "".join(f"<item id='{n}'><sentence>{own}</sentence></item>" for n, own in enumerate(sentences))
    assert lines_of("bank.xml", f"<bank>{items}</bank>") == ["Bees [make] honey.", "A goat [eats] grass."]
