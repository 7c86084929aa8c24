import json
from dataclasses import replace
from importlib import import_module

import pytest
from django.apps import apps

from corpus.exporting.exports import export
from corpus.models import Revision
from review.editing import edits, search
from tests.contents import content
from tests.factories import add_section

lift = import_module("corpus.migrations.0003_exercise_types").lift


def stored_as_carried(corpus, extra):
    """As a release without types stored it."""
    (one,) = add_section(corpus, "Alt", [content("Was fehlt?", answer="Brot")])
    Revision.objects.update(details={"gaps": [{"answer": "Brot"}], "extra": extra})
    lift(apps, None)
    one.refresh_from_db()
    return one


@pytest.mark.parametrize(
    "extra",
    [
        {"type": "question", "context": "Lena kauft ein.", "stage": 2},
        {"type": "order", "tokens": ["Br", "ot"]},
        {"pairs": [["Brot", "bread"], ["Milch", "milk"]]},
        {"type": "grammar", "context": "", "tokens": "a|b", "pairs": [1, 2]},
        {"type": "gap", "context": {"page": 3}},
    ],
)
def test_what_was_carried_exports_as_before(corpus, extra):
    stored_as_carried(corpus, extra)
    own = {"id": "Alt-1", "section": "Alt", "language": "de", "text": "Was fehlt?", "answers": ["Brot"]}
    assert json.loads(export(corpus, "jsonl").file.read()) == own | {"distractors": []} | extra


def test_a_carried_context_becomes_the_exercise_s_own_and_its_verdicts_stay_fresh(corpus, editor):
    one = stored_as_carried(corpus, {"context": "Lena kauft ein."})
    digest = content("Was fehlt?", answer="Brot").digest
    assert (one.content.context, one.content.extra, one.current.digest) == ("Lena kauft ein.", {}, digest)
    assert search.Ids(corpus, q="lena", type="question")[:5] == [one.pk]
    edits.rewrite(corpus, editor, one, replace(one.content, hint="Essen"), one.revision_id)
    one.refresh_from_db()
    assert (one.content.hint, one.current.digest) == ("Essen", digest)
