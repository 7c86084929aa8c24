import pytest

from corpus.errors import Refused
from similarity import embeddings
from similarity.embeddings import encoder
from tests.contents import content

pytestmark = pytest.mark.usefixtures("extra")


def test_a_paraphrase_or_a_translation_is_closer_than_a_stranger():
    others = [
        content("Unsere Bahn [kommt] nicht pünktlich an."),
        content("The train [is] late.", "en"),
        content("Ich [esse] gern Äpfel."),
        content("Der Zug (train) [hat] (haben) Verspätung."),
    ]
    paraphrase, translation, stranger, hinted = embeddings.pair_scores(
        [content("Der Zug [hat] Verspätung.")] * 4, others
    )
    assert min(paraphrase, translation) > stranger + 0.3
    assert hinted == pytest.approx(1, abs=1e-5)
    assert embeddings.pair_scores([], []).shape == (0,)


def test_the_end_of_a_long_passage_counts():
    opening = "Wir saßen lange im Büro und sprachen über die Pläne für das nächste Jahr. " * 12
    endings = ["Dann [bellte] der Hund die Katze an.", "Dann [gab] es Suppe und Brot."]
    dog, soup = embeddings.pair_scores([content(opening + end) for end in endings], [content("Hund und [Katze]")] * 2)
    assert dog > soup + 0.01


@pytest.mark.parametrize("name", ["missing", ""])
def test_a_folder_without_a_model_is_refused_by_name(settings, tmp_path, name):
    settings.EMBEDDING_MODEL = str(tmp_path / name)
    with pytest.raises(Refused, match="DITTOGRAPH_EMBEDDING_MODEL"):
        encoder.load()


def test_a_folder_has_the_revision_of_its_files_wherever_it_lies(settings, tmp_path):
    original, downloaded = encoder.load(), encoder._downloaded(settings.EMBEDDING_MODEL)
    for path in downloaded.rglob("*"):
        copy = tmp_path / path.relative_to(downloaded)
        copy.mkdir(exist_ok=True) if path.is_dir() else copy.symlink_to(path)
    settings.EMBEDDING_MODEL = str(tmp_path)
    assert encoder.load().revision == original.revision
    (tmp_path / "added_tokens.json").write_text("{}")
    assert encoder._revision(tmp_path) != original.revision
