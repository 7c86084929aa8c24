import json
from collections import Counter, defaultdict

import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils.html import escape

from corpus.content import Content, Gap
from review.decisions import queue
from review.decisions.keeps import keep_all
from review.planning import brief_text, briefs, needs
from review.screening import batches
from similarity.engine.planning.repeats import LIKELY
from tests.exercises_of_each_type import EACH_TYPE
from tests.factories import DATIVE, add_section, analyse


def test_the_page_the_markdown_the_json_and_the_command_say_the_same(demo, owner, client_of, capsys):
    section = demo.sections.get(title="Präpositionen mit Dativ")
    page, markdown, data = (
        client_of(owner).get(reverse(name, args=[demo.pk, section.pk]))
        for name in ("brief", "brief-markdown", "brief-json")
    )
    brief = data.json()
    assert brief == client_of(owner).get(f"/api/corpora/{demo.pk}/planning/{section.pk}/brief/").json()
    assert len(brief["replace"]) == brief["plan"]["to_replace"] >= 16
    assert brief["frames"][0]["label"] == "“mit [dem] … nach”"
    assert brief["answers"] == brief["only_distractors"] == []
    for words in (brief["task"], *(wish["text"] for wish in brief["to_have"] + brief["to_avoid"])):
        assert escape(words) in page.text
        assert words in markdown.text
    assert [json.loads(sample)["language"] for sample in brief["samples"]] == ["de"] * 3
    call_command("brief", corpus=demo.name, section=section.title)
    assert capsys.readouterr().out == markdown.text

    call_command("brief", corpus=demo.name, json=True)
    plan = {each["title"]: each for each in json.loads(capsys.readouterr().out)["sections"]}
    for each in demo.sections.all():
        need = briefs.required(demo, each).need
        assert (plan[each.title]["to_add"], plan[each.title]["evidence"]) == (need.to_write, need.evidence)


def test_users_text_is_not_markdown(corpus):
    section = add_section(corpus, "*Neu*\n<b>[x](y) _so_ a_b", ["Wir fahren mit [dem] *Zug*."] * 3)[0].section
    analyse(corpus)
    markdown = brief_text.markdown(briefs.required(corpus, section))
    assert markdown.startswith("# Next batch for \\*Neu\\* \\<b\\>[x]\\(y) \\_so_ a_b\n")
    assert "mit [dem] \\*Zug\\*." in markdown


def test_a_section_that_is_not_analysed_has_no_brief_yet(corpus, viewer, client_of):
    section = add_section(corpus, "Neu", ["Das [ist] gut."])[0].section
    response = client_of(viewer).get(f"/api/corpora/{corpus.pk}/planning/{section.pk}/brief/")
    assert (response.status_code, response.json()["detail"]) == (409, "“Neu” is not analysed yet.")


@pytest.mark.parametrize(
    "lines",
    [
        DATIVE[2:],
        ["Das ist [meiner|meine] ~ oder a | b?", "Ich trinke [] Wasser."],
        [EACH_TYPE["gap"], EACH_TYPE["order"], EACH_TYPE["matching"]],
        *([one] for one in EACH_TYPE.values()),
    ],
    ids=["gaps", "signs", "mixed", *EACH_TYPE],
)
def test_screening_reads_the_examples_back_unchanged(corpus, lines):
    section = add_section(corpus, "Muster", lines)[0].section
    analyse(corpus)
    examples = briefs.required(corpus, section).examples
    assert len(examples.contents) == min(len(lines), 3)
    assert not set("{}") & set("".join(examples.lines))
    # As the brief's text has them, and as a table is copied from the page or from a spreadsheet.
    for written in filter(None, (examples.lines, list(map("\t".join, examples.table)))):
        (file,) = batches.read([("Pasted drafts", "\n".join(written).encode())], examples.contents[0].language)
        assert [(each.content.type, each.content.digest) for each in file.reading.records] == [
            (content.type, content.digest) for content in examples.contents
        ]


def test_duplicates_that_were_kept_in_triage_are_no_longer_to_be_replaced(corpus, editor):
    twins = add_section(corpus, "Dativ", [DATIVE[3], DATIVE[3], DATIVE[4]])[:2]
    analyse(corpus)
    (need,) = needs.of_corpus(corpus)
    assert (need.to_replace, need.evidence[1:]) == (1, ["Findings left: 1 duplicate."])
    keep_all(corpus, editor, twins)
    (need,) = needs.of_corpus(corpus)
    assert (need.to_replace, need.evidence[1:]) == (0, [])


def test_a_copy_in_another_section_is_not_to_be_replaced(corpus):
    for title in ("Dativ", "Wiederholung"):
        add_section(corpus, title, DATIVE[3:])
    analyse(corpus)
    assert [need.to_replace for need in needs.of_corpus(corpus)] == [0, 0]


def test_each_section_names_the_findings_that_triage_has_within_it(demo):
    named = {one.pk: briefs.required(demo, one).brief.diagnosis.repeats.counts for one in demo.sections.all()}
    entries = list(queue.waiting(demo))
    members, waiting = queue.exercises_of(demo, entries), defaultdict(Counter)
    for entry in entries:
        for section_id, count in Counter(one.section_id for one in members[entry.pk]).items():
            waiting[section_id][entry.kind] += count > 1
    assert {kind for counts in named.values() for kind in counts} == {"conflict", "duplicate", "variant", "reuse"}
    assert named == {pk: +waiting[pk] for pk in named}


@pytest.mark.parametrize(("count", "to_replace"), [(2, 1), (3, 0)])
def test_several_questions_about_one_subject_are_not_to_be_replaced(corpus, count, to_replace):
    texts = [
        "Which is the largest planet in the Solar System?",
        "What is the largest planet in the solar system?",
        "Which planet in the Solar System has the largest moon?",
    ]
    add_section(corpus, "Planets", [Content(text, (Gap("Jupiter"),), "en") for text in texts[:count]])
    analyse(corpus)
    (entry,) = queue.waiting(corpus)
    assert (entry.kind, entry.size) == ("variant", count)
    assert entry.likelihood >= LIKELY
    assert needs.of_corpus(corpus).get().to_replace == to_replace
