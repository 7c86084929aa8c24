import random
from dataclasses import replace

import lxml.html

from review.reports import document
from review.reports.report import Fixes, Report, ToRewrite
from review.reports.results import Exercise, Finding, find
from similarity.engine.findings import FindingKind
from tests.contents import content
from tests.exercises_of_each_type import EACH_TYPE

MARKUP = "<marquee>'\"&</style></title></svg><script>"
TRAIN = "Wir fahren mit [dem] Zug nach Hamburg."
OTHERS = ["Nach [der] Arbeit kocht sie gern eine Suppe.", "Seit [einem] Jahr wohnen meine Eltern am Meer."]


def report_of(**sections):
    exercises = [
        Exercise(f"{title}-{number}", title, content(line) if isinstance(line, str) else line)
        for title, lines in sections.items()
        for number, line in enumerate(lines, 1)
    ]
    return Report.of("Course", exercises, find(exercises))


def page_of(report):
    return lxml.html.fromstring(document.write(report))


def test_it_opens_with_what_to_do_and_draws_the_most_repetitive_section_first():
    page = page_of(report_of(Mild=[*OTHERS, OTHERS[0]], Worst=[TRAIN] * 4, Review=[OTHERS[1]]))
    assert page.find_class("headline")[0].text == "3 findings in 8 exercises."
    steps = [each.text_content().partition(".")[0] for each in page.find_class("steps")[0]]
    assert steps == ["Clear 2 duplicates", "Check 1 duplicate"]
    assert [each.text_content() for each in page.xpath("//figure//h3")] == ["Worst", "Mild"]
    assert page.xpath("//tbody/tr/th//text()") == ["Review"]


def test_a_clean_or_empty_bank_says_so():
    assert page_of(report_of(A=OTHERS)).find_class("headline")[0].text == "No repeats in 2 exercises."
    assert not page_of(report_of()).xpath("//h2")


def test_every_type_is_drawn():
    page = page_of(report_of(All=[*EACH_TYPE.values()] * 2))
    assert len(page.xpath("//details[@id='all-duplicate']/ol/li")) == len(EACH_TYPE)


def test_users_text_stays_text_and_nothing_is_loaded():
    said = content(f"{MARKUP} {TRAIN}", instruction=MARKUP, hint=MARKUP, context=MARKUP, media=(MARKUP,))
    exercises = [Exercise(MARKUP, MARKUP, replace(said, language=MARKUP), MARKUP, MARKUP) for _ in range(2)]
    report = Report.of(
        MARKUP,
        exercises,
        [replace(each, reason=MARKUP) for each in find(exercises)],
        about=MARKUP,
        caveats=[MARKUP],
        fixes=Fixes(retired=1, retirements=[(said, said)], rewritings=[(said, said)]),
        to_rewrite=[ToRewrite(exercises[0], MARKUP, MARKUP, said)],
    )
    page = page_of(report)
    assert page.xpath("//figure//h3")[0].text_content() == MARKUP
    assert not page.xpath("//marquee | //script | //link | //*[@src] | //*[@href][not(starts-with(@href, '#'))]")
    styles = page.xpath("//style")[0].text
    assert ".gap {" in styles and "url(" not in styles and "@import" not in styles


def test_six_thousand_passages_that_all_repeat_fit_in_a_mail():
    words, draw = " ".join(OTHERS).replace("[", "").replace("]", "").split(), random.Random(1)
    texts = [content(" ".join(draw.choices(words, k=200)) + " [Ende].") for _ in range(3000)]
    exercises = [Exercise(str(number), f"Unit {number // 500}", texts[number // 2]) for number in range(6000)]
    twins = zip(exercises[::2], exercises[1::2], strict=True)
    findings = [Finding(FindingKind.DUPLICATE, twin, twin[1:], "The same.", "") for twin in twins]
    marked = [ToRewrite(each, "Please write another passage.") for each in exercises]
    data = document.write(Report.of("Course", exercises, findings, to_rewrite=marked))
    assert len(data) < 5_000_000 and b"more are left out" in data
