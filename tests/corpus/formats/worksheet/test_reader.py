import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.formats.errors import FormatError, NoExercises
from tests.corpus.formats.files import lines_of, reading_of

TYPED = ["Bees [make] honey.", "A goat [eats] grass."]
CHOSEN = ["Bees [make~makes] honey.", "A goat [eats~eat] grass."]
TASKS = "1. Bees ___ honey.\n2. A goat ___ grass.\n\n"
CHOICES = "1. Bees ___ honey.\n   a) make  b) makes\n2. A goat ___ grass.\n   a) eat  b) eats\n\n"


@pytest.mark.parametrize(
    "text",
    [
        f"Name: ______ Date: ______\n\n{TASKS}Answer key\n1. make\n2. eats",
        f"{TASKS}Lösungen: 1. make 2. eats",
        f"{TASKS}## Answers\n\n**1. make** – plural.\n**2. eats** – singular.",
        f"{TASKS}## Answers\n\n1. Bees **make** honey.\n2. A goat eats grass.",
        f"{TASKS}<details>\n<summary>Show</summary>\n\n1. make (plural)\n2. eats\n\n</details>",
        f"{TASKS}### Key\n\n| No | Answer |\n|---|---|\n| 1 | make |\n| 2 | eats |",
        "- [ ] 1. Bees \\_\\_\\_ honey.\n- [ ] 2. A goat ___ grass.\n\n**Answers:**\n1) make\n2) eats",
        "1. Bees ___ honey.\nmake\n\n2. A goat ___ grass.\neats",
        "Bees ___ honey. → make\nA goat ___ grass. → eats",
        "1. Bees ___ honey. (Answer: make)\n2. A goat ___ grass. (Answer: eats)",
        "Q: Bees ___ honey.\nA: make\n\nQ: A goat ___ grass.\nA: eats",
        "## Question 1\n\nBees ___ honey.\n\n**Answer:** make\n\n## Question 2\n\nA goat ___ grass.\n\n> Answer: eats",
        "---\ntags: [verbs]\n---\n\n## Card 1\ntype: cloze\n\n**Front:** Bees {{c1::make}} honey.\n\n**Back:**\n\n"
        "## Card 2\n\n**Front:** A goat {{c1::eats}} grass.\n\n**Back:**",
        "Some words first.\n\n| Sentence | Answer |\n|---|---|\n| Bees ___ honey. | make |\n"
        "| A goat ___ grass. | eats |",
        "**1. Fill in.**\n\na. Bees ___ honey.\nb. A goat ___ grass.\n\n## Answers\n\n**1.**\na. make\nb. eats",
        "Bees ==make== honey.\nA goat ==eats== grass.",
        "1. Bees **make** honey.\n2. A goat **eats** grass.",
    ],
)
@pytest.mark.parametrize("name", ["sheet.md", "sheet.txt"])
def test_the_answer_is_found_wherever_it_stands(name, text):
    assert lines_of(name, text) == TYPED


@pytest.mark.parametrize(
    "text",
    [
        "Bees ___ honey.\nA. make\nB. makes\nANSWER: A\n\nA goat ___ grass.\nA) eat\nB) eats\nANSWER: B",
        "Bees ___ honey.\nmake\nmakes\n1\nA goat ___ grass.\neat\neats\n2",
        "#Q Bees ___ honey.\n^ make\nA make\nB makes\n\n#Q A goat ___ grass.\n^ eats\nA eat\nB eats",
        "( A )1. Bees ___ honey.\nA. make B. makes\n( B )2. A goat ___ grass.\nA. eat B. eats",
        "## Task 1\nBees ___ honey.\na) make\nb) makes\n## Task 2\nA goat ___ grass.\na) eat\nb) eats\n"
        "## Key\n**Task 1:** a) make\n**Task 2:** b",
        f"{CHOICES}Answers\n1-a, 2-b",
        f"{CHOICES}参考答案\n1-2 AB",
        f"{CHOICES}## Answers\n1. **a) make** because of the plural\n2. b",
        "1. Bees ___ honey. A. make B. makes\n2. A goat ___ grass. A. eat B. eats\n\nKey: 1A 2B",
        "#### Q1. Bees ___ honey.\n\n- [x] make\n- [ ] makes\n\n#### Q2. A goat ___ grass.\n\n- [ ] eat\n- [x] eats",
        "**1. Bees ___ honey.**\n- A) make ✅\n- B) makes\n\n**2. A goat ___ grass.**\n- A) eat\n- B) eats ✅",
        "1. Bees ___ honey.\n*a) make\nb) makes\n\n2. A goat ___ grass.\na) eat\n*b) eats",
        "1. Bees ___ honey.\n   - **make**\n   - makes\n2. A goat ___ grass.\n   - eat\n   - **eats**",
        "Question 1: Bees ___ honey.\n1) make\n2) makes\nCorrect: 1\n\nQuestion 2: A goat ___ grass.\n"
        "1) eat\n2) eats\nCorrect: 2",
        "### 1. Bees ___ honey.\n- A: make\n- B: makes\n<details><summary>Answer</summary>\n\nA\n</details>\n\n"
        "### 2. A goat ___ grass.\n- A: eat\n- B: eats\n<details><summary>Answer</summary>\n\n"
        "#### Answer: B\n</details>",
    ],
)
def test_options_and_their_key_are_found(text):
    assert lines_of("sheet.txt", text) == CHOSEN


def test_each_list_of_a_key_goes_to_its_own_tasks():
    text = (
        "# Verbs\n\n1. Read aloud.\n2. Then write.\n\n## Exercise 1: Present\n\nFill in the verb.\n\n"
        f"{TASKS}## Exercise 2: Past\n\n{TASKS}## Answers\n\n### Exercise 2\n1. made\n2. ate\n\n"
        "### Exercise 1\n1. make\n2. eats"
    )
    records = reading_of("sheet.md", text).records
    assert [(record.section, record.content.gaps[0].answer) for record in records] == [
        ("Exercise 1: Present", "make"),
        ("Exercise 1: Present", "eats"),
        ("Exercise 2: Past", "made"),
        ("Exercise 2: Past", "ate"),
    ]
    assert records[0].content.instruction == "Fill in the verb."


def test_a_key_that_leaves_out_a_part_gives_no_answer_to_the_wrong_one():
    text = (
        "**Exercise 1.** Correct the mistakes.\n1. Bees flies.\n2. Goats eats.\n\n"
        f"**Exercise 2.** Fill in.\n{TASKS}**Exercise 3.** Talk.\n1. Do you like bees?\n2. And goats?\n\n"
        "## Key\n**Exercise 1.**\n1. Bees fly.\n2. Goats eat.\n\n**Exercise 2.**\n1. make\n2. eats"
    )
    reading = reading_of("sheet.md", text)
    assert [record.content.inline for record in reading.records[1:]] == ["Goats eats. [Goats eat.]", *TYPED]
    assert (reading.records[0].content.type, reading.skipped) == ("correction", {"question without an answer": 2})


def test_the_numbered_blanks_of_a_passage_take_their_answers():
    text = "Bees (1) ___ honey, and a goat (2) ___ grass.\n\nAnswers\n1. make\n2. eats"
    assert lines_of("sheet.txt", text) == ["Bees (1) [make] honey, and a goat (2) [eats] grass."]


def test_a_task_that_the_key_leaves_out_is_a_bad_row():
    reading = reading_of("sheet.txt", f"{TASKS}Answers\n1. make")
    assert (len(reading.records), [problem.place for problem in reading.problems]) == (1, ["line 2"])


@pytest.mark.parametrize(
    "text", [TASKS, "1. Bees ___ honey.\nBienen machen Honig.\n2. A goat ___ grass.\nEine Ziege frisst Gras."]
)
def test_a_worksheet_without_answers_is_refused_whole(text):
    with pytest.raises(FormatError, match="seems to be a worksheet, but 2 of its 2 exercises cannot be read"):
        reading_of("sheet.txt", text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "README.md",
            "# Quiz\n\nA **small** app. See [the docs](docs/a.md).\n\n1. Install it.\n2. Run it.\n\n- **Fast:** yes",
        ),
        ("quiz.py", "def ask(items):\n    first = items[0]\n    return {first}\n\nprint(ask(load()))"),
    ],
)
def test_prose_and_programs_are_no_bank(name, text):
    with pytest.raises(NoExercises, match="program code"):
        reading_of(name, text)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.lists(st.lists(st.sampled_from(["go", "went", "has gone"]), min_size=1, max_size=12), min_size=1, max_size=3),
    st.sampled_from(["\n", "  ", ", "]),
)
def test_a_key_at_the_end_gives_each_task_its_own_answer(parts, between):
    tasks = "".join(
        f"## Part {p}\n" + "".join(f"{n}. He ___ to gate {p}.\n" for n in range(1, len(own) + 1))
        for p, own in enumerate(parts)
    )
    key = "".join(
        f"### Part {p}\n" + between.join(f"{n}. {form}" for n, form in enumerate(own, 1)) + "\n"
        for p, own in enumerate(parts)
    )
    expected = [f"He [{form}] to gate {p}." for p, own in enumerate(parts) for form in own]
    assert lines_of("sheet.md", f"{tasks}## Answers\n{key}") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "1. Bees [make/makes] honey.\n2. Goats (is / are) shy.\n\n## Answers\n1. make\n2. are",
            ["[make~makes]", "[are~is]"],
        ),
        ("1. Bees ___ honey. A. makes B. make Answer: B\n2. Ants ___ . A. dig B. digs Answer: A", ["[make~", "[dig~"]),
        ("Bees ___ honey.\nmakes, make\nmake\nAnts ___ .\ndig, digs\ndig", ["[make~makes]", "[dig~digs]"]),
        ("Bees ___ (make) honey. [make]\nA goat ___ (eat) grass. [eats]", ["[make]", "[eats]"]),
        ("1. Bees ___ honey. (**make**)\n2. A goat ___ grass. (**eats**)", ["[make]", "[eats]"]),
        ("> [!question] Bees ___ honey.\n>> [!success] Answer\n>> make\n\n> [!NOTE]\n> Plural.", ["[make]"]),
    ],
)
def test_choices_brackets_and_callouts(text, expected):
    lines = lines_of("sheet.md", text)
    assert len(lines) == len(expected) and all(gap in line for gap, line in zip(expected, lines, strict=True))


def test_several_right_options_may_have_a_line_each():
    text = "Which fly?\na) bee\nb) dog\nc) bat\nAnswer:\na) bee\nc) bat"
    assert reading_of("sheet.md", text).records[0].content.inline == "Which fly? [bee + bat]"


def test_numbered_options_bring_no_advice_about_columns():
    reading = reading_of("sheet.md", "Q1. Bees ___ honey.\n1) makes\n2) make\n3) making\nAnswer: 2")
    assert reading.records[0].content.gaps[0].answer == "make" and reading.notes == []


def test_a_cue_in_brackets_is_not_taken_for_the_answer():
    with pytest.raises(FormatError, match="has no answer"):
        reading_of("sheet.md", "1. Bees ___ honey. [make]\n2. A goat ___ grass. [eat]")
