import csv
import io

import orjson
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from corpus.models import Corpus
from review.decisions.history import undo
from review.labelling.label_export import export
from review.labelling.label_import import BadRows, import_labels
from review.models import Consensus, Verdict
from tests.factories import DATIVE, add_section
from tests.review.labelling.banks import rewrite, say

FORMULA = '=HYPERLINK("x"), <b>fett</b>\nzweite Zeile'


@pytest.fixture
def judged(corpus, dative, reviewer, second, editor):
    say(reviewer, dative[0], dative[1], "redundant", FORMULA, direction="b")
    for pair in (dative[1:3], dative[3:5]):
        say(reviewer, *pair, "redundant")
        say(second, *pair, "related")
    say(editor, *dative[3:5], "distinct", origin="settling")
    say(reviewer, *dative[4:6], "related")
    rewrite(dative[5], "Gehört der Schirm [deiner] Tante?", editor)
    return dative


def ruled(corpus):
    return {(frozenset({one.a.content, one.b.content}), one.label) for one in Consensus.standing(corpus.pk)}


def test_an_export_has_the_texts_as_judged_and_no_live_formula(corpus, judged):
    rows = list(csv.DictReader(io.StringIO(export(corpus, "csv").decode("utf-8-sig"))))
    expected = {"text_a": DATIVE[0], "text_b": DATIVE[1], "reason": "'" + FORMULA, "reviewer": "reviewer"}
    assert rows[0].items() >= (expected | {"rule_version": "1", "revision_a": str(judged[0].revision_id)}).items()
    assert [row["status"] for row in rows[3:]] == ["replaced", "replaced", "current", "stale"]
    assert rows[-1]["text_b"] == DATIVE[5]


@pytest.mark.parametrize("format", ["csv", "jsonl"])
def test_labels_come_to_the_same_consensus_in_another_copy_once_and_can_be_undone(corpus, judged, owner, format):
    data, copy = export(corpus, format), Corpus.start("Copy", owner.pk)
    # In the other order, so that each id means another exercise.
    add_section(copy, "Dativ", [exercise.content for exercise in reversed(judged)])
    outcome = import_labels(copy, owner, f"labels.{format}", data)
    assert (outcome.added, outcome.replaced, outcome.unmatched) == (6, 0, 1)
    assert ruled(copy) == ruled(corpus)
    directed = copy.verdicts.exclude(direction="").get()
    assert (directed.direction, directed.a.content.inline, directed.reason) == ("a", DATIVE[1], FORMULA)
    for target in (copy, corpus):
        assert import_labels(target, owner, f"labels.{format}", data).added == 0
    assert import_labels(corpus, owner, "back.jsonl", export(copy, "jsonl")).added == 0
    undo(outcome.action, copy.members.get())
    assert ruled(copy) == set()


def test_an_import_is_the_importers_whomever_it_names(corpus, dative, reviewer, editor, desk_of):
    say(reviewer, *dative[:2], "distinct")
    data = b"id_a,id_b,label,reviewer,origin,chance\nDativ-1,Dativ-2,duplicate,reviewer,settling,0.1\n"
    import_labels(corpus, editor, "labels.csv", data)
    added = Verdict.objects.latest("id")
    assert (added.reviewer, added.imported_from, added.origin, added.chance) == (editor, "reviewer", "import", None)
    assert Consensus.objects.get().label == "unsure"
    assert [verdict["label"] for verdict in desk_of(editor).listed("labels", reviewer="reviewer")] == ["distinct"]


def test_json_is_known_by_its_text_whatever_its_encoding(corpus, dative, editor):
    line = f'{{"text_a": "{DATIVE[0]}", "text_b": "{DATIVE[2]}", "label": "related"}}'
    import_labels(corpus, editor, "labels.txt", line.encode("utf-16"))
    assert Verdict.objects.get().label == "related"


def test_a_table_made_by_hand_may_name_exercises_by_their_text(corpus, dative, editor):
    data = f"Text A;Text B;Label\r\n{DATIVE[0]};{DATIVE[2]}; Intentional Repeat\r\n".encode("utf-16")
    import_labels(corpus, editor, "labels.csv", data)
    assert Verdict.objects.values_list("a", "b", "label", "imported_from").get() == (
        dative[0].pk,
        dative[2].pk,
        "repeat",
        "",
    )


def test_one_bad_row_stops_the_import_and_each_is_named(corpus, dative, editor):
    good = {"a": "Dativ-1", "b": "Dativ-2", "label": "related"}
    faults = {
        "is not a label": {"label": "maybe"},
        "no exercise “Dativ-99”": {"b": "Dativ-99"},
        "the same exercise": {"b": "Dativ-1"},
        "never read": {"text_a": "Das [ist] neu."},
        "related in line 1": {"label": "distinct"},
        "have a direction": {"direction": "a"},
        "reason must be text": {"reason": ["x"]},
        "more than 2,000": {"reason": "x" * 2001},
        "B is not named": {"b": None},
    }
    lines = [orjson.dumps(good | fault) for fault in [{}, *faults.values()]]
    with pytest.raises(BadRows) as bad:
        import_labels(corpus, editor, "labels.jsonl", b"\n".join([*lines, b'{"a": ']))
    for number, (cause, problem) in enumerate(zip([*faults, "JSON"], bad.value.problems, strict=True), 2):
        assert (problem.place, cause in problem.cause) == (f"line {number}", True)
    assert not Verdict.objects.exists()


def test_an_import_takes_no_query_for_each_row(corpus, families, editor):
    def queries(pairs):
        rows = "".join(f"Gemischt-{a},Gemischt-{b},related\n" for a, b in pairs)
        with CaptureQueriesContext(connection) as captured:
            assert import_labels(corpus, editor, "labels.csv", f"a,b,label\n{rows}".encode()).added == len(pairs)
        return len(captured)

    assert queries([(1, 2), (1, 3)]) >= queries([(a, a + 1) for a in range(2, 32)])


def test_the_page_and_the_api_name_bad_rows_and_can_leave_unmatched_ones_out(dative, editor, reviewer, desk_of):
    def send(user, name, data=b"a,b,label\nDativ-1,Dativ-2,related\nDativ-1,<b>,related\n", **fields):
        desk = desk_of(user)
        return desk.client.post(desk.url(name), {"file": SimpleUploadedFile("labels.csv", data)} | fields, follow=True)

    assert "There is no exercise “&lt;b&gt;”" in send(editor, "import-labels").text
    assert send(editor, "api:import-labels").json()["problems"][0]["place"] == "row 3"
    assert "The file is empty" in send(editor, "import-labels", b"").text
    assert send(reviewer, "api:import-labels").status_code == 403
    assert "Imported 1 verdict. Left out: 1 on" in send(editor, "import-labels", skip_unmatched="on").text


def test_the_commands_write_and_read_a_file(corpus, judged, tmp_path, capsys):
    path = tmp_path / "labels.csv"
    call_command("export_labels", corpus=corpus.name, output=path)
    call_command("import_labels", path, corpus=corpus.name)
    assert "Imported 0 verdicts. Left out: 7 already here." in capsys.readouterr().out
    path.write_text("a,b,label\nDativ-1,Dativ-2,vielleicht\n")
    with pytest.raises(CommandError, match="row 2: “vielleicht” is not a label") as error:
        call_command("import_labels", path, corpus=corpus.name)
    assert error.value.returncode == 2


@pytest.mark.parametrize(
    "data",
    [b"a, b, label\nDativ-1, Dativ-2, related\n", b'[\n {"a": "Dativ-1", "b": "Dativ-2", "label": "related"}\n]'],
)
def test_spaces_after_commas_and_a_json_list_are_read(corpus, editor, data):
    add_section(corpus, "Dativ", DATIVE)
    assert import_labels(corpus, editor, "labels.txt", data).added == 1
