import pytest

from tests.corpus.formats.files import lines_of, reading_of


@pytest.mark.parametrize(
    ("gift", "expected"),
    [
        ("Ich {~ist =bin#Gut ~bist} hier.", "Ich [bin~ist~bist] hier."),
        ("::Sein::[html]<p>Ich _____ hier.</p>{\n=%100%bin#\n=%0%*#Nein\n####Von sein\n}", "Ich [bin] hier."),
        ("Ich {bin} hier.", "Ich [bin] hier."),
        ("Ich {~=bin ~ist} hier.", "Ich [bin~ist] hier."),
        ("Wer ist da? {~%50%ich ~%50%du ~%-100%dort}", "Wer ist da? [=ich|du~dort]"),
        (r"Um 10\:30 ist 1 \= {=eins ~\{zwei\}}.", "Um 10:30 ist 1 = [eins~{zwei}]."),
        ("Ich {1:SA:=bin} und du {1:MC:=bist~ist}.", "Ich [bin] und du [bist~ist]."),
        ("Ich {=bin} und du {=bist}.", "Ich [bin] und du [bist]."),
        ("Is 3 < 5 and 7 > 2 {=true}?", "Is 3 < 5 and 7 > 2 [true]?"),
        ("[html]It {=isn&#39;t ~aren&#39;t} late.", "It [isn't~aren't] late."),
    ],
)
def test_each_form_gives_its_answers_and_distractors(gift, expected):
    assert lines_of("bank.gift", gift) == [expected]


def test_categories_ids_tags_and_feedback_are_kept():
    gift = "$CATEGORY: $course$/top/Verben\n\n// [id:v1] [tag:sein]\n::Eins::Ich {=bin#Gut ####Von sein} hier."
    (record,) = reading_of("bank.txt", gift).records
    assert (record.id, record.section, record.content.gaps[0].explanation) == ("v1", "Verben", "Gut")
    assert record.content.extra == {"name": "Eins", "tags": "sein", "general_feedback": "Von sein"}


def test_each_type_is_read_and_broken_questions_are_named():
    blocks = ["Lies genau.", "Erzähle. {}", "Wie viele? {#3}", "Stimmt es? {T}", "Ordne. {=a->b =c->d}", "Ich {=bin"]
    reading = reading_of("bank.gift", "\n\n".join(blocks))
    assert reading.skipped == {"description": 1}
    assert [(record.content.type, record.content.inline) for record in reading.records] == [
        ("open", "Erzähle."),
        ("question", "Wie viele? [3]"),
        ("truefalse", "Stimmt es? [true]"),
        ("matching", "Ordne. [a = b; c = d]"),
    ]
    assert [problem.place for problem in reading.problems] == ["line 11"]


def test_a_category_or_a_title_starts_a_question_without_an_empty_line():
    gift = "$CATEGORY: Sein\n::A::Ich {=bin} da.\n$CATEGORY: Haben\n// [id:h]\n::B::Du {=hast} es.\n::C::Er {=hat} es."
    records = reading_of("bank.gift", gift).records
    assert [(record.section, record.id, record.address) for record in records] == [
        ("Sein", "", (2, 2)),
        ("Haben", "h", (5, 5)),
        ("Haben", "", (6, 6)),
    ]
    assert records[0].place == "line 2 “A”"


def test_markdown_is_read_as_moodle_shows_it():
    assert lines_of("bank.gift", "[markdown]We **never** ____ late. {=are ~*is*}") == ["We never [are~is] late."]
