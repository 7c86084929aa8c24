"""H5P packages, with the tasks nested in question sets, books, slides and videos."""

import html
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import orjson

from corpus.content import Content, Gap
from corpus.formats import limits, questions
from corpus.formats.archives import Archive
from corpus.formats.checks import check_nesting
from corpus.formats.decoding import decode
from corpus.formats.errors import FormatError
from corpus.formats.files import File
from corpus.formats.gaps import UNDERSCORES, make_gap
from corpus.formats.markup import MARK, marked_text, plain, text_and_media
from corpus.formats.moodle.answers import TYPED, TYPED_WITH_CASE, unusual_kinds
from corpus.formats.records import Reading, ReadOptions, Record, Unscored
from corpus.wording import counted

Params = dict[str, Any]

# Two stars in a row are text, and open no gap.
_STARRED = re.compile(r"\*([^*]*)\*")
_MARKED_WORD = re.compile(r"(?<!\*)\*((?:[^*\s]|(?<=\S\S)\*\*)+)\*")
# The types that hold several exercises, and the field that lists them.
_SETS = {
    "SingleChoiceSet": "choices",
    "Summary": "summaries",
    "Dialogcards": "dialogs",
    "Flashcards": "cards",
    "Crossword": "words",
}
_TITLES = {"DragQuestion": "Drag and Drop"}
_DRAG_FEEDBACK = re.compile(r"\\([+-])")
# These show or arrange things, and ask nothing.
_NOT_TASKS = re.compile(
    "Accordion|AdvancedText|Agamotto|Audio|Chart|Collage|Column|ContinuousText|CoursePresentation|GoToQuestion|"
    "IFrameEmbed|Image|ImageHotspots|ImageSlide|ImageSlider|InteractiveBook|InteractiveVideo|IVHotspot|Link|Nil|"
    "QuestionSet|Row|RowColumn|Shape|Table|Text|Timeline|TwitterUserFeed|Video|BranchingScenario"
)


def read(file: File, options: ReadOptions, reading: Reading) -> None:
    about, content = (_load(file.archive, name) for name in ("h5p.json", "content/content.json"))
    read_content(content, _text(about, "mainLibrary"), plain(_text(about, "title")), reading)


def read_content(content: Any, library: str, title: str, reading: Reading) -> None:
    reading.format = "H5P"
    tasks = _tasks({"library": library, "params": content}, title)
    uses: Counter[str] = Counter()
    for number, (name, params, task_id, section) in enumerate(tasks, 1):
        # A task that was copied and pasted in the H5P editor can keep the id of its original.
        uses[task_id] += 1
        if task_id and uses[task_id] > 1:
            task_id += f"-{uses[task_id]}"
        reading.add(f"task {number} ({name})", _record, name, params, task_id, section)


def library_of(document: Any) -> str:
    """The type of a bare content.json, which does not name it. Empty for any other JSON."""
    if not isinstance(document, dict):
        return ""
    if "blanksList" in _object(document, "content"):
        return "H5P.AdvancedBlanks"
    if "textField" in document and "taskDescription" in document:
        return "H5P.MarkTheWords" if "missedAnswer" in document else "H5P.DragText"
    if "behaviour" in document:
        if "task" in _object(document, "question"):
            return "H5P.DragQuestion"
        if document.get("correct") in ("true", "false"):
            return "H5P.TrueFalse"
        for name in ("Dialogcards", "SortParagraphs"):
            if _SETS.get(name, "paragraphs") in document:
                return f"H5P.{name}"
        if any(isinstance(block, str) for block in _list(document, "questions")):
            return "H5P.Blanks"
        if "choices" in document or "answers" in document:
            return "H5P.SingleChoiceSet" if "choices" in document else "H5P.MultiChoice"
    return "H5P.Column" if next(_tasks(document, ""), None) else ""


def _load(archive: Archive, name: str) -> Params:
    try:
        document = orjson.loads(decode(archive.read(name)))
    except orjson.JSONDecodeError as error:
        raise FormatError(f"{name} is damaged at line {error.lineno}: {error.msg}.") from error
    if not isinstance(document, dict):
        raise FormatError(f"{name} is not a JSON object.")
    check_nesting(document)
    return document


def _tasks(node: Any, section: str) -> Iterator[tuple[str, Params, str, str]]:
    """Each task's type, parameters, id and section, wherever it is nested."""
    if isinstance(node, list):
        for item in node:
            yield from _tasks(item, section)
    elif isinstance(node, dict) and _text(node, "library").startswith("H5P.") and "params" in node:
        name, params = node["library"].split()[0].removeprefix("H5P.")[:60], _object(node, "params")
        if name in _SETS:
            # The video editor adds an empty summary to every video.
            for part in _list(params, _SETS[name]):
                if isinstance(part, dict) and (name != "Summary" or _list(part, "summary")):
                    yield name, {"intro": params.get("intro")} | part, _text(part, "subContentId"), section
        elif name in _CONTENTS:
            yield name, params, _text(node, "subContentId"), section
        elif nested := list(_tasks(params, section)):
            yield from nested
        elif not _NOT_TASKS.fullmatch(name):
            yield name, params, "", section
    elif isinstance(node, dict):
        for key, value in node.items():
            if key == "chapters" and isinstance(value, list):
                for number, chapter in enumerate(value, 1):
                    about = _object(_object(chapter, "chapter") or chapter, "metadata")
                    yield from _tasks(chapter, plain(_text(about, "title")) or f"Chapter {number}")
            else:
                yield from _tasks(value, section)


def _record(place: str, name: str, params: Params, task_id: str, section: str) -> Record:
    if name not in _CONTENTS:
        raise Unscored(f"H5P {_TITLES.get(name, name)}")
    content = _CONTENTS[name](params)
    if not content.gaps:
        raise FormatError("The task has no gap.")
    shown = _object(_object(_object(params, "media"), "type"), "params")
    files = [_object(shown, "file"), *_list(shown, "sources"), *_list(shown, "files")]
    media = content.media + tuple(path for file in files if (path := _text(file, "path")))
    return Record(replace(content, media=media), task_id, section, place=place)


def _blanks(params: Params) -> Content:
    gaps = []

    def take(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        answers, _, tip = re.sub(r"</?[a-z][^<>]*>", "", match[1]).partition(":")
        gaps.append(make_gap([plain(answer) for answer in answers.split("/")], hint=plain(tip)))
        return MARK

    blocks = [_STARRED.sub(take, block) for block in _list(params, "questions") if isinstance(block, str)]
    text, media = text_and_media("<br>".join(blocks))
    content = Content(marked_text(text, gaps), tuple(gaps), instruction=plain(_text(params, "text")), media=media)
    is_exact = _object(params, "behaviour").get("caseSensitive", True)
    return replace(content, extra=unusual_kinds(gaps, [TYPED_WITH_CASE if is_exact else TYPED] * len(gaps)))


def _drag_text(params: Params) -> Content:
    parts = _STARRED.split(_text(params, "textField").replace("**", "&#42;&#42;"))
    limits.within(len(parts) // 2, limits.MAX_GAPS, "gaps")
    own = [_draggable(inside) for inside in parts[1::2]]
    pool = [gap.answer for gap in own + [_draggable(word) for word in _STARRED.findall(_text(params, "distractors"))]]
    gaps = tuple(make_gap([gap.answer], pool, gap.explanation, gap.hint) for gap in own)
    text = plain(MARK.join(parts[::2]).replace("\n", "<br>"))
    return Content(marked_text(text, own), gaps, instruction=plain(_text(params, "taskDescription")))


def _draggable(inside: str) -> Gap:
    head, *feedback = _DRAG_FEEDBACK.split(inside)
    answer, _, tip = html.unescape(head).partition(":")
    return Gap(answer.strip(), explanation=plain(" ".join(feedback[1::2])), hint=tip.strip())


def _advanced_blanks(params: Params) -> Content:
    content = _object(params, "content")
    gaps = tuple(
        make_gap(
            _slashed(_text(blank, "correctAnswerText")),
            [
                option
                for wrong in _list(blank, "incorrectAnswersList")
                for option in _slashed(_text(wrong, "incorrectAnswerText"))
            ],
            hint=plain(_text(blank, "hint")),
        )
        for blank in _list(content, "blanksList")
    )
    text, media = text_and_media(re.sub(r"!!(.{1,100}?)!!", r"\1", UNDERSCORES.sub(MARK, _text(content, "blanksText"))))
    if text.count(MARK) != len(gaps):
        raise FormatError(f"The text has {counted(text.count(MARK), 'gap')}, but {counted(len(gaps), 'answer')}.")
    return Content(marked_text(text, gaps), gaps, instruction=plain(_text(content, "task")), media=media)


def _slashed(answers: str) -> list[str]:
    return [html.unescape(answer).strip() for answer in answers.split("/") if answer.strip()]


def _multi_choice(params: Params) -> Content:
    options = [answer for answer in _list(params, "answers") if isinstance(answer, dict)]
    right = [_text(option, "text") for option in options if option.get("correct")]
    return _choice(_text(params, "question"), right, [_text(option, "text") for option in options])


def _single_choice(params: Params) -> Content:
    options = [answer for answer in _list(params, "answers") if isinstance(answer, str)]
    return _choice(_text(params, "question"), options[:1], options)


def _summary(params: Params) -> Content:
    options = [statement for statement in _list(params, "summary") if isinstance(statement, str)]
    return _choice(_text(params, "intro") or "Choose the correct statement.", options[:1], options)


def _choice(stem: str, right: list[str], options: list[str]) -> Content:
    gap = make_gap(list(map(plain, right)), filter(None, map(plain, options)))
    return questions.answered(stem, gap, needs_all=True)


def _mark_the_words(params: Params) -> Content:
    parts = _MARKED_WORD.split(_text(params, "textField"))
    gaps = [Gap(plain(word).replace("**", "*")) for word in parts[1::2]]
    content = questions.gapped(MARK.join(parts[::2]).replace("**", "*"), gaps)
    return replace(content, instruction=plain(_text(params, "taskDescription")))


def _card(params: Params) -> Content:
    front, back = _text(params, "text") or _text(params, "clue"), plain(_text(params, "answer"))
    if not (plain(front) and back):
        raise Unscored("H5P card with text on one side only")
    return questions.answered(front, Gap(back)) if "clue" in params else questions.card(front, back)


def _essay(params: Params) -> Content:
    stem = _text(params, "taskDescription") or _text(params, "question")
    return questions.open_answer(stem, plain(_text(_object(params, "solution"), "sample")))


def _sort_paragraphs(params: Params) -> Content:
    paragraphs = [plain(paragraph) for paragraph in _list(params, "paragraphs") if isinstance(paragraph, str)]
    return questions.ordering(_text(params, "taskDescription"), paragraphs)


def _text(node: Any, key: str) -> str:
    return node[key] if isinstance(node, dict) and isinstance(node.get(key), str) else ""


def _list(node: Any, key: str) -> list[Any]:
    return node[key] if isinstance(node, dict) and isinstance(node.get(key), list) else []


def _object(node: Any, key: str) -> Params:
    return node[key] if isinstance(node, dict) and isinstance(node.get(key), dict) else {}


_CONTENTS: dict[str, Callable[[Params], Content]] = {
    "Blanks": _blanks,
    "DragText": _drag_text,
    "AdvancedBlanks": _advanced_blanks,
    "MultiChoice": _multi_choice,
    "SingleChoiceSet": _single_choice,
    "Summary": _summary,
    "MarkTheWords": _mark_the_words,
    "TrueFalse": lambda params: questions.true_or_false(_text(params, "question"), params.get("correct") != "false"),
    "SortParagraphs": _sort_paragraphs,
    **dict.fromkeys(("Dialogcards", "Flashcards", "Crossword"), _card),
    **dict.fromkeys(("Essay", "FreeTextQuestion", "OpenEndedQuestion"), _essay),
}
