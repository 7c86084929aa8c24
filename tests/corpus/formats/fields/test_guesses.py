"""Fields and columns are found by what they hold."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.copies import is_exact_copy
from tests.corpus.formats.files import lines_of, reading_of

BEES, GOATS = "Bees ___ honey.", "A goat ___ grass."
CHOSEN = ["Bees [make~makes] honey.", "A goat [eats~eat] grass."]
TYPED = ["Bees [make] honey.", "A goat [eats] grass."]


def both(shape):
    """`shape` takes the text, the options and the position of the right one."""
    return [shape(BEES, ["make", "makes"], 0), shape(GOATS, ["eat", "eats"], 1)]


@pytest.mark.parametrize(
    "shape",
    [
        lambda text, options, n: {"q": text, "options": options, "correct": n},
        lambda text, options, n: {"q": text, "o": options, "a": n},
        lambda text, options, n: {"id": n, "q": text, "opts": options, "c": n + 1, "points": 1},
        lambda text, options, n: {"kysymys": text, "vaihtoehdot": options, "oikein": options[n]},
        lambda text, options, n: {"text": text, "answers": options, "correctIndex": n},
        lambda text, options, n: {
            "question": text,
            "answers": dict(zip("ab", options, strict=True)),
            "correctAnswer": "ab"[n],
        },
        lambda text, options, n: {
            "question": text,
            "answers": [{"ans": own, "check": own == options[n]} for own in options],
        },
        lambda text, options, n: {
            "text": text,
            "answers": [{"text": own, "correct": own == options[n]} for own in options],
        },
        lambda text, options, n: {
            "text": text,
            "options": [{"id": f"o-{own}", "text": own} for own in options],
            "correctAnswerId": f"o-{options[n]}",
        },
        lambda text, options, n: {
            "text": text,
            "options": [{"label": "AB"[m], "text": options[m]} for m in (0, 1)],
            "answer": "AB"[n],
        },
        lambda text, options, n: {"question": text, "options": {own: own == options[n] for own in options}},
        lambda text, options, n: {"question": text, "options": [[own, own == options[n]] for own in options]},
        lambda text, options, n: {"question": text, "options": ["*" * (own == options[n]) + own for own in options]},
        lambda text, options, n: {
            "question": text,
            "options": [f"A) {options[0]}", f"B) {options[1]}"],
            "answer": f"{'AB'[n]}) {options[n]}",
        },
        lambda text, options, n: {"question": text, "opt1": options[0], "opt2": options[1], "ans": f"opt{n + 1}"},
        lambda text, options, n: {"question": text, "a": options[0], "b": options[1], "correct": "ab"[n]},
        lambda text, options, n: {"pergunta": text, "alternatives": options, "correta": n},
        lambda text, options, n: {"question": f"{text} A. {options[0]} B. {options[1]}", "answer": "AB"[n]},
        lambda text, options, n: {"type": "mcq", "data": {"sentence": text, "options": options, "answer": n}},
        lambda text, options, n: {"question": {"text": text}, "choices": options, "answer": {"value": options[n]}},
        lambda text, options, n: {
            "question": {"en": text},
            "correct_answer": options[n],
            "incorrect_answers": [options[1 - n]],
        },
        lambda text, options, n: {"prompt": "Choose the form.", "line": text, "choices": options, "answer": [n]},
        lambda text, options, n: {"sentence": text.replace("___", options[n]), "word": options[n], "options": options},
        lambda text, options, n: {"text": text.replace("___", "{0}"), "slots": [{"choices": options, "correct": n}]},
        lambda text, options, n: [text, options, n],
        lambda text, options, n: [text, ["*" * (own == options[n]) + own for own in options]],
        lambda text, options, n: {"g": text, "e": "Agreement.", "a": [options[0], n == 0], "b": [options[1], n == 1]},
        lambda text, options, n: {
            "text": text,
            "gaps": [{"answer": f"o{n}"}],
            "options": {"o0": options[0], "o1": options[1]},
        },
        lambda text, options, n: [text, *options, options[n]],
    ],
)
def test_a_choice_is_read_however_an_app_writes_it(shape):
    assert lines_of("bank.json", both(shape)) == CHOSEN


@pytest.mark.parametrize(
    "shape",
    [
        lambda text, options, n: {"q": text, "a": options[n]},
        lambda text, options, n: {"prompt": text, "accepted": [options[n]]},
        lambda text, options, n: {"q": text.replace("___", "$BLANK"), "a": options[n]},
        lambda text, options, n: {"parts": [text.split("___")[0], {"answer": options[n]}, text.split("___")[1]]},
        lambda text, options, n: {"de": text, "expectedAnswer": options[n], "verb": options[0]},
        lambda text, options, n: {"before": text.split("___")[0], "after": text.split("___")[1], "answer": options[n]},
        lambda text, options, n: {"parts": text.split("___"), "answer": options[n]},
        lambda text, options, n: {"sentence": text, "answer": text.replace("___", options[n])},
        lambda text, options, n: {"sentence": text.replace("___", options[n]), "masked": text},
        lambda text, options, n: {"text": text.replace("___", "{{verb}}"), "answers": {"verb": options[n]}},
        lambda text, options, n: {"question": text, "answer": options[n], "explanation": {"rule": "Agreement."}},
        lambda text, options, n: {"question": text.replace("___", "<u>&nbsp;&nbsp;</u>"), "answer": options[n]},
        lambda text, options, n: {"question": text, "answer": options[n], "language": "python"},
    ],
)
def test_a_typed_gap_is_read_however_an_app_writes_it(shape):
    assert lines_of("bank.json", both(shape)) == TYPED


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Lause,Yksi,Kaksi,Oikea", "{text},{a},{b},{right}"),
        ("题干,选项,正确答案", '{text},"[""A. {a}"", ""B. {b}""]","""{letter}"""'),
        ("Tehtävä,vaihtoehto A,vaihtoehto B,avain", "{text},{a},{b},{letter}"),
        ("answer,Option B,Option A,question", "{letter},{b},{a},{text}"),
        ("question,choices,answer", "{text},A. {a} B. {b},{letter}"),
        ("", "{text},{a},{b},{letter}"),
        ("question,option,is_correct", "{text},{a},{is_first}\n{text},{b},{is_second}"),
        ("", "{text},{a},{b},{number}"),
        ("", "{text},{right},{a},{b}"),
    ],
)
def test_a_table_is_read_whatever_its_headers_say(header, row):
    rows = both(
        lambda text, options, n: row.format(
            text=text,
            a=options[0],
            b=options[1],
            right=options[n],
            letter="AB"[n],
            number=n + 1,
            is_first=1 - n,
            is_second=n,
        )
    )
    assert lines_of("bank.csv", "\n".join([header, *rows])) == CHOSEN


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ('Question,Answer\nBees ___ honey.,"Wrong:makes,Right:make"', "Bees [make~makes] honey."),
        ("question,blank1,blank2\nBees [blank1] and [blank2].,fly,sting", "Bees [fly] and [sting]."),
        ("question,answer\nWe stayed ___ ___ the rain.,because of/due to", "We stayed [because|due] [of|to] the rain."),
        ("question,answer\nWe ___ ___ at six.,came/went home", "We [came|went] [home] at six."),
        ('question,answer\nAsk ___ it ___ open.,"if/whether, is"', "Ask [if|whether] it [is] open."),
        ("question,answer\nShe ___ often ___ it.,has/read", "She [has] often [read] it."),
        ("question,answer\n猫が（　　）にいます。,庭", "猫が[庭]にいます。"),
        ("question,answer\n我(　)中文。,学", "我[学]中文。"),
        ("question,answer\n비가 (____).,와요", "비가 [와요]."),
        ("question,answer\nComplete: «Bees ___ far.»,Bees fly far.", "Complete: «Bees [fly] far.»"),
        ("question,answer\n我【 】中文。,学", "我[学]中文。"),
        ("Mada,Majibu\nNani alikuja jana?,Juma", "Nani alikuja jana? [=Juma]"),
        ("السؤال,الجواب\nما عكس كلمة كبير؟,صغير", "ما عكس كلمة كبير؟ [=صغير]"),
        ("Who keeps bees?,a beekeeper", "Who keeps bees? [=a beekeeper]"),
        ("Aufgabe,Beispielsatz,Lösung\n1,Bienen ___.,fliegen", "Bienen [fliegen]."),
        ("Exercise,Example,Answer\nFill in the verb,Bees ___.,fly", "Bees [fly]."),
        ("Satz,Das Wort\nBienen ___ weit.,fliegen", "Bienen [fliegen] weit."),
        (",Question,Answer\n1,Bees ___.,fly\n2,,\n3,,", "Bees [fly]."),
    ],
)
def test_cells_are_read_as_their_author_meant_them(table, expected):
    assert lines_of("bank.csv", table) == [expected]


@pytest.mark.parametrize(
    ("fields", "kind", "shown"),
    [
        ({"statement": "Bees bark.", "answer": False}, "truefalse", "Bees bark. [false]"),
        ({"type": "true_false", "question": "Bees fly.", "answer": "T"}, "truefalse", "Bees fly. [true]"),
        (
            {"words": ["honey", "Bees", "make"], "answer": "Bees make honey."},
            "order",
            "honey / Bees / make [Bees make honey.]",
        ),
        (
            {"prompt": "Build it.", "options": ["fly", "Bees", "far"], "answer": "Bees fly far"},
            "order",
            "Build it. [Bees fly far]",
        ),
        (
            {"type": "reorder", "prompt": "Sort.", "words": ["fly", "Bees"], "correctOrder": [1, 0]},
            "order",
            "Sort. [Bees fly]",
        ),
        (
            {"type": "word_order", "prompt": "Sort.", "tiles": ["Bees", "fly", "far", "."]},
            "order",
            "Sort. [Bees fly far.]",
        ),
        (
            {"targetSentence": "Bees fly far", "scrambledWords": ["far", "Bees", "fly"], "coins": 3},
            "order",
            "far / Bees / fly [Bees fly far]",
        ),
        ({"statement": "Bees bark.", "isTrue": False, "coins": 1}, "truefalse", "Bees bark. [false]"),
        (
            {"type": "matching", "prompt": "Match.", "options": [{"left": "Biene", "right": "bee"}]},
            "matching",
            "Match. [Biene = bee]",
        ),
        ({"incorrect": "Bees flies far.", "correct": "Bees fly far."}, "correction", "Bees flies far. [Bees fly far.]"),
        (
            {"prompt": "the bee", "options": ["Biene", "der", "die"], "answer": "die Biene"},
            "order",
            "the bee [die Biene]",
        ),
        ({"word": "Biene", "meaning": "bee", "example": "Wo ist die Biene?"}, "translation", "Biene [bee]"),
        ({"type": "true_false", "question": "Bees bark.", "answer": "wrong"}, "truefalse", "Bees bark. [false]"),
        ({"front": "die Biene", "back": "the bee"}, "translation", "die Biene [the bee]"),
        ({"german": "die Biene", "english": "the bee"}, "translation", "die Biene [the bee]"),
        ({"prompt": "Match.", "pairs": [{"left": "Biene", "right": "bee"}]}, "matching", "Match. [Biene = bee]"),
        ({"type": "essay", "question": "Describe a bee."}, "open", "Describe a bee."),
        (
            {"question": "Which fly?", "options": ["bee", "dog", "bat"], "answer": "AC"},
            "question",
            "Which fly? [bee + bat]",
        ),
    ],
)
def test_the_type_is_told_from_the_fields(fields, kind, shown):
    (record,) = reading_of("bank.json", [fields]).records
    assert (record.content.type, record.content.inline) == (kind, shown)


def test_keys_that_fit_either_count_follow_the_explanation_or_the_persons_word():
    row = {"question": GOATS, "options": ["eats", "eat", "eating"], "correct": 1}
    assert lines_of("bank.json", [row | {"explanation": "One goat, so it is eats."}])[0].startswith("A goat [eats~")
    assert "answers_from_1" in reading_of("bank.json", [row]).notes[0]
    assert lines_of("bank.json", [row], columns={"correct": "answers_from_1"})[0].startswith("A goat [eats~")


def test_a_fixed_number_of_answers_without_a_key_are_options_with_the_right_one_first():
    lists = {f"{count} bees ___ honey.": ["make", "makes", "making"] for count in range(2, 8)}
    expected = [f"{count} bees [make~makes~making] honey." for count in range(2, 8)]
    assert lines_of("bank.json", lists) == expected
    rows = [{"q": text, "answers": options} for text, options in lists.items()]
    odd = {"q": GOATS, "answers": ["eats", "eat", "eating"], "note": "new"}
    assert lines_of("bank.json", [*rows, odd]) == [*expected, "A goat [eats~eat~eating] grass."]
    rows = [{"q": text, "options": options} for text, options in lists.items()]
    assert "options_right_first" in reading_of("bank.json", rows).refusals[0].cause
    assert lines_of("bank.json", rows, columns={"options": "options_right_first"}) == expected


@pytest.mark.parametrize(
    "rows",
    [
        [{"q": text, "answers": ["do not make", "don't make", "never make"]} for text in (BEES, "Ants ___ honey.")],
        [{"q": f"The forms of verb {number}", "answers": ["fly", "flew", "flown"]} for number in range(8)],
    ],
)
def test_a_list_of_answers_that_may_all_be_right_is_asked_about(rows):
    reading = reading_of("bank.json", rows)
    assert not reading.records and "If all of them are right" in reading.refusals[0].cause
    gap = reading_of("bank.json", rows, columns={"answers": "answers"}).records[0].content.gaps[0]
    assert (len(gap.alternatives), gap.distractors) == (2, ())


def test_options_without_a_key_have_the_right_one_first_if_the_explanations_say_so():
    rows = [{"q": f"{count} bees ___.", "o": ["hum", "hums"], "why": "Plural, so hum."} for count in range(2, 8)]
    assert lines_of("bank.json", rows)[0] == "2 bees [hum~hums]."
    assert reading_of("bank.json", [row | {"why": "Not hum, but hums."} for row in rows]).refusals


def test_lists_of_hints_and_ids_are_neither_the_text_nor_wrong_options():
    row = {"q": "Which verb suits bees?", "answer": "hum", "wrongHints": [None, "Too loud."], "distractor_ids": [4, 7]}
    content = reading_of("bank.json", [row]).records[0].content
    assert (content.text, content.gaps[0].distractors) == (row["q"], ())


def test_a_number_that_names_no_option_is_not_the_answer():
    reading = reading_of("bank.json", [{"q": BEES, "options": ["make", "makes"], "answer": 31}])
    assert "not one of the options" in reading.problems[0].cause


def test_a_list_that_is_called_correct_is_never_options():
    rows = [{"q": f"{count} bees ___.", "correctAnswers": ["hum", "buzz", "drone"]} for count in range(2, 10)]
    assert lines_of("bank.json", rows)[0] == "2 bees [hum|buzz|drone]."


@pytest.mark.parametrize(
    "fields",
    [
        {"options": ["makes", "make"], "correct": [False, True]},
        {"answers": {"a": "makes", "b": "make"}, "correct_answers": {"a_correct": "false", "b_correct": "true"}},
        {"answer_a": "makes", "answer_b": "make", "answer_a_correct": "0", "answer_b_correct": "1"},
        {"options": ["makes", "make"], "answer": "Réponse B"},
        {"options": [{"id": 7, "text": "makes"}, {"id": 8, "text": "make"}], "answer": {"id": 8, "why": "Plural."}},
        {"choices": {"text": ["makes", "make"], "label": ["A", "B"]}, "answerKey": "B"},
        {"options": ["makes", "make"], "answer": "make", "correct": "Well done.", "incorrect": "No, bees are many."},
    ],
)
def test_the_key_is_found_among_flags_labels_and_feedback(fields):
    assert lines_of("bank.json", [{"question": BEES} | fields]) == ["Bees [make~makes] honey."]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"sentence": "Bees (make / makes) honey.", "answer": "make"}, "Bees [make~makes] honey."),
        ({"sentence": "Bees [is/are] {busy|busily}.", "answer": "are, busy"}, "Bees [are~is] [busy~busily]."),
        ({"sentence": "Bees [MASK] honey.", "target": "make"}, TYPED[0]),
        ({"sentence": "Bees <gap>make</gap> honey."}, TYPED[0]),
        ({"question": "Fill in.", "text": "Bees [make] honey.", "wordBank": ["make", "eat"]}, "Bees [make~eat] honey."),
        ({"q": BEES, "model_answer": "make", "acceptable_answers": ["make", "store"]}, "Bees [make|store] honey."),
        ({"q": BEES, "answer": "make", "accept": ["make", "store"]}, "Bees [make|store] honey."),
        ({"question": {"en": BEES}, "answer": {"en": "make", "de": "machen"}}, TYPED[0]),
        ({"sentence": "Bees *** honey.", "answer": "make"}, TYPED[0]),
        ({"sentence": "蜂が【 ？ 】。", "answer": "飛ぶ"}, "蜂が[飛ぶ]。"),
        ({"term": "make", "blank": BEES}, TYPED[0]),
        ({"cloze_parts": ["Bees ", " honey."], "cloze_answers": ["make"], "gloss": [{"text": "Bienen"}]}, TYPED[0]),
        ({"p": ["Bees ", {"a": "make"}, " honey."]}, TYPED[0]),
        ({"sentenceParts": ["", " make ", "."], "blanks": ["Bees", "wax"]}, "[Bees] make [wax]."),
    ],
)
def test_a_gap_is_found_however_it_is_marked(fields, expected):
    assert lines_of("bank.json", [fields]) == [expected]


@pytest.mark.parametrize(
    "fields",
    [
        {"article": "Bees _ ... and _ .", "options": [["fly", "flies"], ["hums", "hum"]], "answers": ["A", "B"]},
        {"text": "Bees {{0}} ... and {{1}} .", "options": [["fly", "flies"], ["hums", "hum"]], "correct": [0, 1]},
        {
            "passage": "Bees ___ ... and ___ .",
            "questions": [
                {"question": "Blank 1", "options": ["fly", "flies"], "answer": 0},
                {"question": "Blank 2", "options": ["hums", "hum"], "answer": 1},
            ],
        },
    ],
)
def test_a_passage_has_a_list_of_options_for_each_blank(fields):
    assert lines_of("bank.json", [fields]) == ["Bees [fly~flies] ... and [hum~hums] ."]


def test_all_passages_of_a_file_count_their_options_alike():
    def passage(text, key):
        return {"text": text, "gaps": [{"options": ["fly", "hum", "sting"], "answer": key}]}

    rows = [passage("Bees [1].", 1), passage("Wasps [1].", 3)]
    assert lines_of("bank.json", rows) == ["Bees [fly~hum~sting].", "Wasps [sting~fly~hum]."]


def test_listed_gaps_are_cut_out_of_a_whole_text():
    blanks = [{"start": 12, "form": "the"}, {"start": 0, "form": "hive"}]
    assert lines_of("bank.json", [{"text": "the bee and the hive", "blanks": blanks}]) == ["the bee and [the] [hive]"]


def test_options_may_stand_once_above_their_exercises():
    bank = {"title": "Verbs", "options": ["make", "eats"], "items": [{"s": BEES, "a": 0}, {"s": GOATS, "a": 1}]}
    assert lines_of("bank.json", bank) == ["Bees [make~eats] honey.", "A goat [eats~make] grass."]


def test_texts_are_matched_with_the_entries_of_another_list_by_number():
    bank = {"texts": ["It hums.", "It bleats."], "animals": ["goat", "cat", "bee"], "answers": [2, 0]}
    shown = [record.content.inline for record in reading_of("bank.json", bank).records]
    assert shown == ["It hums. [bee]", "It bleats. [goat]"]


def test_scrambled_words_are_found_beside_other_exercises():
    order = [{"scrambled": ["fly", "Bees"], "correct": "Bees fly"}]
    bank = {"cloze": [{"text": BEES, "answer": "make"}], "sorting": order}
    assert [record.content.type for record in reading_of("bank.json", bank).records] == ["gap", "order"]


def test_a_program_may_keep_texts_options_and_answers_in_lists_of_their_own():
    program = f"""const questions = ["{BEES}", "{GOATS}"];
        const choices = [["make", "makes"], ["eat", "eats"]], answers = ["make", "eats"];"""
    assert lines_of("bank.js", program) == CHOSEN


def test_a_row_without_a_header_may_list_its_wrong_options_in_one_cell():
    assert lines_of("bank.json", [[BEES, "make", "makes|making"], [GOATS, "eats", "eat|eating"]]) == [
        "Bees [make~makes~making] honey.",
        "A goat [eats~eat~eating] grass.",
    ]


def test_a_title_may_name_its_language():
    bank = {"sets": [{"title_en": "Insects", "items": [{"q": BEES, "a": "make"}]}]}
    assert reading_of("bank.json", bank).records[0].section == "Insects"


def test_a_remark_after_a_dash_explains_the_answer():
    (gap,) = reading_of("bank.csv", f"sentence,answer\n{BEES},make – plural").records[0].content.gaps
    assert (gap.answer, gap.explanation) == ("make", "plural")


def test_a_lone_letter_among_other_fields_is_not_taken_for_the_answer():
    rows = [{"text": text, "c": "plural", "p": "third"} for text in (BEES, GOATS)]
    assert "recognised as the answer" in reading_of("bank.json", rows).refusals[0].cause


def test_the_body_of_a_problem_is_its_context():
    row = {"Body": "Mia keeps two hives and buys one.", "Question": "How many has she?", "Answer": 3}
    assert reading_of("bank.json", [row]).records[0].content.context == row["Body"]


def test_first_letters_that_the_text_gives_are_not_repeated_in_the_gap():
    assert lines_of("bank.json", [{"sentence": "Bees make h____.", "answer": "honey"}]) == ["Bees make h[oney]."]


def test_a_blank_that_the_instruction_speaks_of_is_no_gap():
    row = {"question": "（　）に入る言葉を選びなさい。\n猫が（　）にいます。", "options": ["庭", "雨"], "answer": "庭"}
    assert lines_of("bank.json", [row]) == ["（　）に入る言葉を選びなさい。\n猫が[庭~雨]にいます。"]


def test_a_passage_beside_a_question_is_its_context():
    fields = {"passage": "Mia keeps two hives.", "question": "How many hives has Mia?", "answer": "two"}
    content = reading_of("bank.json", [fields]).records[0].content
    assert (content.text, content.context) == (fields["question"], fields["passage"])


def test_markup_is_kept_and_hides_no_copy():
    texts = ("Bees <b>never</b> ___ milk.", "Bees never ___ milk.")
    marked, bare = reading_of("bank.json", [{"question": text, "answer": "drink"} for text in texts]).records
    assert marked.content.text == texts[0]
    assert is_exact_copy(marked.content, bare.content)


@pytest.mark.parametrize(
    "rows",
    [
        [{"name": "Mia", "town": "Graz"}, {"name": "Tom", "town": "Linz"}],
        both(lambda text, options, n: {"question": text, "options": options, "difficulty": n + 1}),
        both(lambda text, options, n: {"sentence": text, "translation": "Etwas.", "verb": options[0]}),
    ],
)
def test_rows_without_an_answer_are_refused_whole_and_no_answer_is_made_up(rows):
    reading = reading_of("bank.json", rows)
    assert (reading.records, len(reading.problems), len(reading.refusals)) == ([], 1, 1)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(st.integers(0, 2), max_size=6).flatmap(lambda more: st.permutations([0, 2, *more])),
    st.sampled_from(
        [lambda n: n, lambda n: n + 1, lambda n: str(n), lambda n: "ABC"[n], lambda n: ("go", "went", "gone")[n]]
    ),
    st.sampled_from(["question", "q", "tehtava"]),
    st.sampled_from(["options", "o", "answers", "valinnat"]),
    st.sampled_from(["correct", "ans", "correctAnswer", "oikein"]),
)
def test_any_names_and_any_style_of_key_give_the_right_option(positions, key, text, options, answer):
    forms = ["go", "went", "gone"]
    rows = [{text: f"They ___ to gate {n}.", options: forms, answer: key(own)} for n, own in enumerate(positions)]
    reading = reading_of("bank.json", rows)
    if (options, answer) == ("answers", "oikein") and key(0) != "go":
        return  # Nothing tells these from several accepted answers beside a column of numbers.
    assert [record.content.gaps[0].answer for record in reading.records] == [forms[own] for own in positions]
