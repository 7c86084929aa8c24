import pytest

from tests.corpus.formats.files import h5p, lines_of, reading_of

BLANKS = {"text": "<p>Ergänze.</p>", "questions": ["<p>Ich *<em>bin</em>/war:sein* hier.</p>", "<p>2 * 3</p>"]}
ADVANCED = {
    "blanksText": "<p>!!Ich!! ____ hier.</p>",
    "blanksList": [{"correctAnswerText": "bin/war", "incorrectAnswersList": [{"incorrectAnswerText": "ist"}]}],
}


@pytest.mark.parametrize(
    ("library", "content", "expected"),
    [
        ("Blanks", BLANKS, "Ich [bin|war] hier.\n2 * 3"),
        (
            "DragText",
            {"textField": "I *can&#039;t :tip\\+Yes* go\n*and/or* stay.", "distractors": "*may*"},
            "I [can't~and/or~may] go\n[and/or~can't~may] stay.",
        ),
        ("AdvancedBlanks", {"content": ADVANCED}, "Ich [bin|war~ist] hier."),
        (
            "MultiChoice",
            {"question": "Ich ___ hier.", "answers": [{"text": "<div>ist</div>"}, {"text": "bin", "correct": True}]},
            "Ich [bin~ist] hier.",
        ),
        ("Blanks", {"questions": ["Note** that she *is* **here."]}, "Note** that she [is] **here."),
        ("MarkTheWords", {"textField": "Bees *make* honey**."}, "Bees [make] honey*."),
        ("TrueFalse", {"question": "<p>Bees bark.</p>", "correct": "false"}, "Bees bark. [=false]"),
        ("Summary", {"intro": "Bees:", "summaries": [{"summary": ["fly", "bark"]}, {}]}, "Bees: [=fly~bark]"),
        ("Dialogcards", {"dialogs": [{"text": "<p>die Biene</p>", "answer": "the bee"}]}, "die Biene [=the bee]"),
        (
            "Essay",
            {"taskDescription": "Describe a bee.", "solution": {"sample": "Small."}},
            "Describe a bee. [=Small.]",
        ),
        ("SortParagraphs", {"taskDescription": "Sort.", "paragraphs": ["First.", "Last."]}, "Sort. [=First. Last.]"),
        ("SingleChoiceSet", {"choices": [{"question": "Wer?", "answers": ["ich", "dort"]}]}, "Wer? [=ich~dort]"),
    ],
)
def test_each_task_type_gives_its_answers_and_distractors(library, content, expected):
    assert lines_of("task.h5p", h5p(f"H5P.{library}", content)) == [expected]


def test_a_bare_drag_and_drop_is_counted_by_its_name():
    content = {"question": {"task": {"elements": [], "dropZones": []}}, "behaviour": {}}
    assert reading_of("content.json", content).skipped == {"H5P Drag and Drop": 1}


def test_nested_tasks_are_found_and_chapters_are_sections():
    def task(library, params, title=""):
        return {"library": f"H5P.{library} 1.2", "params": params, "subContentId": "same", "metadata": {"title": title}}

    quiz = task("QuestionSet", {"questions": [task("Blanks", BLANKS), task("DragQuestion", {})]})
    chapters = [
        task("Column", {"content": [{"content": quiz}, {"content": task("Image", {})}]}, "Am Bahnhof"),
        task("Column", {"content": [{"content": task("Blanks", BLANKS)}]}, "Im Zug"),
    ]
    reading = reading_of("book.h5p", h5p("H5P.InteractiveBook", {"chapters": chapters}))
    assert [(record.section, record.id) for record in reading.records] == [("Am Bahnhof", "same"), ("Im Zug", "same-2")]
    assert reading.skipped == {"H5P Drag and Drop": 1}
    content = reading.records[0].content
    assert (content.instruction, content.gaps[0].hint) == ("Ergänze.", "sein")
