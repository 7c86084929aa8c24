import pytest

from tests.corpus.formats.files import lines_of, reading_of, zipped


def material(text):
    return f"<material><mattext>{text}</mattext></material>"


def choice(name, *options, prompt=""):
    labels = "".join(f'<response_label ident="{own}">{material(own)}</response_label>' for own in options)
    inside = f"{prompt and material(prompt)}<render_choice>{labels}</render_choice>"
    return f'<response_lid ident="{name}">{inside}</response_lid>'


def item(kind, presentation, ident="i", twin="", **right):
    fields = {"question_type": kind, "assessment_question_identifierref": twin}
    about = "".join(
        f"<qtimetadatafield><fieldlabel>{a}</fieldlabel><fieldentry>{b}</fieldentry></qtimetadatafield>"
        for a, b in fields.items()
    )
    marks = "".join(
        f'<respcondition><conditionvar><varequal respident="{name}">{value}</varequal></conditionvar>'
        "<setvar>50</setvar></respcondition>"
        for name, value in right.items()
    )
    feedback = '<respcondition><conditionvar><varequal respident="r">makes</varequal></conditionvar></respcondition>'
    return (
        f'<item ident="{ident}"><itemmetadata><qtimetadata>{about}</qtimetadata></itemmetadata>'
        f"<presentation>{presentation}</presentation><resprocessing>{feedback}{marks}</resprocessing></item>"
    )


def quiz(*items, holder="assessment"):
    namespace = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
    return f'<questestinterop xmlns="{namespace}"><{holder} title="Verbs">{"".join(items)}</{holder}></questestinterop>'


def second(body, *right, name="a"):
    values = "".join(f"<value>{value}</value>" for value in right)
    return (
        f'<assessmentItem xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" identifier="{name}">'
        f'<responseDeclaration identifier="R"><correctResponse>{values}</correctResponse></responseDeclaration>'
        f"<itemBody>{body}</itemBody></assessmentItem>"
    )


def interaction(kind, option, *texts, more=""):
    options = "".join(f'<{option} identifier="{text}">{text}</{option}>' for text in texts)
    return f'<{kind}Interaction responseIdentifier="R">{options}{more}</{kind}Interaction>'


BEES = item(
    "multiple_choice_question", material("&lt;p&gt;Bees ___ honey.&lt;/p&gt;") + choice("r", "makes", "make"), r="make"
)
BOX = '<response_str ident="r"><render_fib><response_label ident="x"/></render_fib></response_str>'
NAMED = material("Bees [verb] honey [sic].") + choice("response_verb", "make", "store", prompt="verb")


@pytest.mark.parametrize(
    ("xml", "kind", "shown"),
    [
        (quiz(BEES), "gap", "Bees [make] honey."),
        (
            quiz(item("short_answer_question", material("Who keeps bees?") + BOX, r="Mia")),
            "question",
            "Who keeps bees? [Mia]",
        ),
        (quiz(item("", material("Bees") + BOX + material("honey."), r="make")), "gap", "Bees [make] honey."),
        (quiz(item("multiple_dropdowns_question", NAMED, response_verb="store")), "gap", "Bees [store] honey [sic]."),
        (
            quiz(item("true_false_question", material("Bees bark.") + choice("r", "True", "False"), r="False")),
            "truefalse",
            "Bees bark. [false]",
        ),
        (quiz(item("essay_question", material("Describe a bee.") + BOX)), "open", "Describe a bee."),
        (
            quiz(
                item(
                    "matching_question",
                    material("Match.")
                    + choice("a", "bee", "goat", prompt="Biene")
                    + choice("b", "bee", "goat", prompt="Ziege"),
                    a="bee",
                    b="goat",
                )
            ),
            "matching",
            "Match. [Biene = bee; Ziege = goat]",
        ),
        (second(f"<p>Bees {interaction('textEntry', '')} honey.</p>", "make"), "gap", "Bees [make] honey."),
        (
            second(f"<p>Bees {interaction('inlineChoice', 'inlineChoice', 'makes', 'make')}.</p>", "make"),
            "gap",
            "Bees [make].",
        ),
        (
            second(interaction("choice", "simpleChoice", "bees", "dogs", more="<prompt>Who flies?</prompt>"), "bees"),
            "question",
            "Who flies? [bees]",
        ),
        (
            second(
                interaction("gapMatch", "gapText", "fly", "bark", more='<p>Bees <gap identifier="G"/>.</p>'), "fly G"
            ),
            "gap",
            "Bees [fly].",
        ),
        (
            second(interaction("order", "simpleChoice", "fly", "Bees", more="<prompt>Sort.</prompt>"), "Bees", "fly"),
            "order",
            "Sort. [Bees fly]",
        ),
        (
            '<qti-assessment-item><qti-response-declaration identifier="R"><qti-correct-response>'
            "<qti-value>fly</qti-value>"
            "</qti-correct-response></qti-response-declaration><qti-item-body>Bees "
            '<qti-text-entry-interaction response-identifier="R"/>.</qti-item-body></qti-assessment-item>',
            "gap",
            "Bees [fly].",
        ),
    ],
    ids=range(13),
)
def test_each_kind_of_item_is_read_as_its_type(xml, kind, shown):
    (record,) = reading_of("quiz.xml", xml).records
    assert (record.content.type, record.content.inline) == (kind, shown)


def test_every_label_of_a_typed_blank_is_accepted_and_feedback_marks_nothing_right():
    typed = item("fill_in_multiple_blanks_question", NAMED, "j", response_verb="make")
    assert lines_of("quiz.xml", quiz(BEES, typed)) == ["Bees [make~makes] honey.", r"Bees [make|store] honey \[sic\]."]


def test_a_canvas_course_gives_each_question_once():
    twin = item("multiple_choice_question", material("Again ___.") + choice("r", "a", "b"), "q", twin="i", r="a")
    members = {
        "imsmanifest.xml": "<manifest/>",
        "g1/assessment_qti.xml": quiz(twin),
        "non_cc_assessments/g1.xml.qti": quiz(twin, item("file_upload_question", material("Send it."), "u")),
        "non_cc_assessments/g2.xml.qti": quiz(BEES, holder="objectbank"),
    }
    reading = reading_of("course.imscc", zipped(members))
    assert [(record.section, record.id) for record in reading.records] == [("Verbs", "i")]
    assert reading.skipped == {"quiz question that is also in a bank of the package": 1, "upload": 1}


def test_a_test_gives_its_items_their_sections():
    test = (
        '<assessmentTest><assessmentSection title="Insects"><assessmentItemRef href="../a.xml"/>'
        "</assessmentSection></assessmentTest>"
    )
    members = {
        "imsmanifest.xml": "<manifest/>",
        "t/test.xml": test,
        "a.xml": second(f"Bees {interaction('textEntry', '')}.", "fly"),
    }
    assert reading_of("items.zip", zipped(members)).records[0].section == "Insects"
