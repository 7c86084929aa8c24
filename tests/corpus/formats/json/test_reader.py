import pytest

from corpus.content import Gap
from corpus.formats.errors import FormatError
from corpus.formats.json.writer import record_to_dict
from tests.corpus.formats.files import lines_of, reading_of, record_of

SIMPLE = {
    "id": "weg-1",
    "section": "Wege",
    "language": "de",
    "text": "Sie geht ___ Markt.",
    "answers": ["zum"],
    "distractors": ["zur", "nach"],
}


def test_a_simple_record_keeps_its_exact_shape():
    assert list(record_to_dict(record_of(SIMPLE)).items()) == list(SIMPLE.items())


def test_a_full_record_comes_back_whole():
    full = SIMPLE | {
        "text": "Sie geht ___ Markt und ___ Post.",
        "answers": ["zum", "zur"],
        "distractors": [["zur"], []],
        "alternatives": [[], ["auf die"]],
        "explanations": ["zu + dem", ""],
        "gap_hints": ["", "feminin"],
        "level": "A2",
        "instruction": "Ergänze.",
        "hint": "Dativ",
        "media": ["markt.png"],
        "review": {"by": ["editor"], "round": 2},
        "extra:topic": "Stadt",
    }
    assert record_to_dict(record_of(full)) == full


@pytest.mark.parametrize(("number", "answer"), [("no", "correct"), ("gap_number", "correct_answer")])
def test_a_list_of_gaps_is_matched_by_number(number, answer):
    gaps = [
        {number: 2, answer: "Tee"},
        {number: 1, answer: "trinkt", "distractors": ["trinke"], "explanation": "3. Person"},
    ]
    content = record_of({"text": "Sie [1] gern [2].", "gaps": gaps}).content
    assert content.gaps == (Gap("trinkt", (), ("trinke",), "3. Person"), Gap("Tee"))


@pytest.mark.parametrize(
    "fields",
    [
        {"options": [{"text": "like", "correct": False}, {"text": "likes", "correct": True}]},
        {"choices": {"A": "like", "B": "likes"}, "answer": "B"},
        {"options": ["like", "likes"], "answerIndex": 1},
        {"gaps": [{"options": ["like", "likes"], "correct": "likes"}]},
    ],
)
def test_options_may_be_written_in_many_ways(fields):
    assert lines_of("bank.json", [{"question": "She ___ tea."} | fields]) == ["She [likes~like] tea."]


def test_exercises_take_section_and_language_from_their_wrappers():
    unit = {"title": "Être", "exercises": [{"sentence": "Nous ___ prêts.", "answer": "sommes"}]}
    (record,) = reading_of("bank.json", {"language": "fr-FR", "units": [unit]}).records
    assert (record.section, record.content.language) == ("Être", "fr")


@pytest.mark.parametrize(
    "document",
    [
        {"e1": {"text": "Ich ___ da.", "answer": "bin"}, "e2": {"text": "Du ___ da.", "answer": "bist"}},
        [{"id": "e1", "content": {"text": "Ich [1] da.", "gaps": [{"no": 1, "correct": "bin"}]}}],
        {"text": "Ergänze.", "items": [{"id": "e1", "text": "Ich ___ da.", "answer": "bin"}]},
    ],
)
def test_an_exercise_is_found_with_its_id_however_it_is_wrapped(document):
    record = reading_of("bank.json", document).records[0]
    assert (record.id, record.content.inline) == ("e1", "Ich [bin] da.")


@pytest.mark.parametrize(
    ("text", "answers"),
    [("Ich ___ da.", [None]), ("Ich ___ da, du ___.", ["bin", "war", "ist"]), ("Ich ___ da, du ___.", ["bin"])],
)
def test_answers_that_do_not_fit_the_gaps_are_refused(text, answers):
    with pytest.raises(FormatError, match="answer"):
        record_of({"text": text, "answers": answers})


def test_bad_lines_are_named_and_the_others_are_read():
    lines = ['{"text": "Ich [bin] da."}', '{"text": "Du', "", "7", '{"text": {}}', '{"text": "Er [ist]\\u0000."}']
    reading = reading_of("bank.jsonl", "\n".join([*lines, '{"text": "Es [ist] \\ud800."}']))
    assert len(reading.records) == 1
    assert [problem.place for problem in reading.problems] == ["line 2", "line 4", "line 5", "line 6", "line 7"]


def test_a_damaged_document_is_refused_with_its_place():
    with pytest.raises(FormatError, match="bank.json: The JSON is damaged at line 3"):
        reading_of("bank.json", '[\n{"text": "Ich [bin] da."}\n{"text": "Du [bist] da."}]')


def test_a_missing_comma_between_whole_lines_is_one_error():
    text = '{\n"exercises":[\n{"text":"Ich [bin] da."}\n{"text":"Du [bist] da."}\n]\n}'
    with pytest.raises(FormatError, match="damaged at line 4"):
        reading_of("bank.json", text)


def test_comments_and_a_last_comma_do_no_harm():
    assert lines_of("bank.json", '[\n// Sein\n{"text": "Ich [bin] da.",},\n]') == ["Ich [bin] da."]


def test_several_answers_are_all_needed_among_options_and_otherwise_alternatives():
    fields = {"text": "Wer fliegt?", "answers": ["Biene", "Wespe"]}
    assert record_of(fields).content.gaps == (Gap("Biene", ("Wespe",)),)
    assert record_of(fields | {"distractors": ["Hund"]}).content.gaps[0].all_required


def test_a_document_on_one_line_may_have_a_comma_after_its_last_entry():
    assert lines_of("bank.json", '{"items": [{"q": "Bees ___ honey.", "a": "make"},]}') == ["Bees [make] honey."]
