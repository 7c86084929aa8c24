"""What could be read in two ways is read in the right one, or refused with its place and its cause."""

import pytest

from tests.corpus.formats.files import lines_of, reading_of

HOME, TABLE = "I am ___ home.", "It is ___ the table."
LIST = "1. Bees ___ honey.\n2. Goats ___ grass.\n"


@pytest.mark.parametrize(
    ("name", "data", "place"),
    [
        ("bank.txt", "She [go/goes] home.\nAdd [1/2] cup.", "line 1"),
        ("bank.txt", "She {go / goes} home.\nAdd [1/2] cup.", "line 1"),
        ("bank.csv", "text,answer\nShe [go/goes] home.,\nHe drives 50 [km/h].,km/h", "row 2"),
        ("bank.json", [{"sentence": "She *go/goes* home."}, {"sentence": "It is {{c1::km/h}}."}], "item 1"),
        ("bank.json", [{"text": "She [go/goes] home.", "options": ["go", "goes"]}, "I [am|was] here."], "item 1"),
    ],
)
def test_a_choice_in_the_text_without_a_key_is_a_bad_row(name, data, place):
    reading = reading_of(name, data)
    (problem,) = reading.problems
    assert (problem.place, len(reading.records)) == (place, 1)
    assert "does not say which is right" in problem.cause and "[go|goes]" in problem.cause


def test_the_name_above_a_list_is_the_answer_where_it_is_among_the_options():
    bank = {"at": [{"text": HOME, "options": ["on", "at"]}], "on": [{"text": TABLE, "options": ["on", "at"]}]}
    assert lines_of("bank.json", bank) == ["I am [at~on] home.", "It is [on~at] the table."]


@pytest.mark.parametrize(
    "bank",
    [
        {"at": [[HOME, "of", "to"]], "on": [[TABLE, "of", "up"]]},
        {"at": [{"text": HOME, "de": "zu"}], "on": [{"text": TABLE, "de": "auf"}]},
        {"at": {"easy": {"text": HOME}, "hard": {"text": HOME}}, "on": {"easy": {"text": TABLE}, "x": {"text": TABLE}}},
        [{"word": "at", "uses": [{"text": HOME, "de": "zu"}]}, {"word": "on", "uses": [{"text": TABLE, "de": "auf"}]}],
    ],
)
def test_where_the_name_above_may_be_the_answer_the_person_is_asked(bank):
    (refusal,) = reading_of("bank.json", bank).refusals
    assert "recognised as the answer" in refusal.cause and "(group)" in refusal.cause
    records = reading_of("bank.json", bank, columns={"(group)": "answers"}).records
    assert {record.content.inline for record in records} == {"I am [at] home.", "It is [on] the table."}


def test_a_numbered_name_is_no_answer():
    assert reading_of("bank.json", {"q1": {"text": HOME}, "q2": {"text": TABLE}}).refusals


@pytest.mark.parametrize(
    ("text", "answer", "line"),
    [
        ("The capital of Peru is...?", "Lima", "The capital of Peru is...? [=Lima]"),
        ("What do we call 1, 1, 2, 3, 5 …?", "Fibonacci", "What do we call 1, 1, 2, 3, 5 …? [=Fibonacci]"),
        ("You are coming, ...?", "aren't you", "You are coming, [aren't you]?"),
        ("Where ... she ...?", "does|live", "Where [does] she [live]?"),
        ("Where ... she live?", "does", "Where [does] she live?"),
    ],
)
def test_dots_that_only_end_a_question_are_no_gap(text, answer, line):
    assert lines_of("bank.json", [{"question": text, "answer": answer}]) == [line]


@pytest.mark.parametrize(
    "row",
    [
        {"text": "Bees (1) honey and goats (2) grass.", "wordBank": ["make", "eat", "nap"], "answers": ["make", "eat"]},
        {"text": "Bees ___ honey and goats ___ grass.", "wordBank": ["make", "eat", "nap"], "answer": "make"},
        {"text": "Bees <1> and goats <2>.", "options": ["hum", "eat", "nap"], "answers": {"1": "hum", "2": "eat"}},
    ],
)
def test_a_passage_whose_gaps_are_not_found_is_not_one_question_with_its_word_bank_for_options(row):
    reading = reading_of("bank.json", [row])
    assert (reading.records, [problem.place for problem in reading.problems]) == ([], ["item 1"])
    assert "for several gaps" in reading.problems[0].cause


@pytest.mark.parametrize(
    ("rest", "key", "lines"),
    [
        ("\nWord bank: eat, make, nap\n", "1. make\n2. eat", ["Bees [make] honey.", "Goats [eat] grass."]),
        (
            "\nWord bank: red, blue\n\n3. Blood is ___.\n",
            "1. make\n2. eat\n3. red",
            ["Bees [make] honey.", "Goats [eat] grass.", "Blood is [red]."],
        ),
        ("\nOptions: eat, make\n", "1. b\n2. a", ["Bees [make~eat] honey.", "Goats [eat~make] grass."]),
        ("a) eat  b) make\n", "1. make\n2. a", ["Bees [make] honey.", "Goats [eat~make] grass."]),
    ],
)
def test_a_worksheets_word_bank_is_not_the_options_of_the_exercise_above_it(rest, key, lines):
    assert lines_of("sheet.md", f"{LIST}{rest}\n## Answers\n{key}") == lines


def test_beside_accepted_answers_a_column_that_is_left_over_is_not_the_answer():
    bank = [{"sentence": HOME, "acceptedAnswers": ["at", "back"], "seen": "yes"}]
    assert lines_of("bank.json", bank) == ["I am [at|back] home."]
