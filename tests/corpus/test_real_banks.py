import json
from pathlib import Path

import pytest
from django.core.management import call_command

from corpus.models import Corpus
from review import drawing
from review.editing import drafts

BANKS = Path(__file__).parents[3] / "shared" / "banks"
pytestmark = pytest.mark.skipif(not BANKS.is_dir(), reason="The real banks in ../shared are absent.")


def records(text):
    return {row["id"]: row | {"distractors": wrong_options(row)} for row in map(json.loads, text.splitlines())}


def wrong_options(row):
    """For each gap. An option that is listed twice, or is also that gap's answer, is offered once."""
    listed = row.get("distractors", [])
    each = listed if listed and isinstance(listed[0], list) else [listed] * len(row["answers"])
    return [
        [option for option in dict.fromkeys(own) if option != answer]
        for answer, own in zip(row["answers"], each, strict=True)
    ]


@pytest.mark.parametrize(
    "name", ["de-deutsch-lernen", "de-telc-cloze", "en-svamp", "en-trivia", "es-nexo-mixed", "ja-jlpt"]
)
def test_a_bank_imports_whole_exports_unchanged_and_passes_through_the_editor(db, capsys, name):
    path = BANKS / f"{name}.jsonl"
    call_command("import_exercises", path, "--corpus", name)
    capsys.readouterr()
    call_command("export_exercises", "--corpus", name, "--format", "jsonl")
    given, exported = records(path.read_text("utf-8")), records(capsys.readouterr().out)
    assert exported.keys() == given.keys()
    assert [(given[id], exported[id]) for id in given if given[id] != exported[id]][:3] == []
    for one in Corpus.objects.get(name=name).exercises.select_related("revision"):
        draft = vars(drafts.draft_of(one.content))
        assert drafts.revised(one.content, draft | {"remarks": list(map(vars, draft["remarks"]))}) == one.content
        assert one.content.definition.label in drawing.whole(one.content)
