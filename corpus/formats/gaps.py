"""Finding the gaps in a text, in the notations that authors use."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from corpus.content import GAP, JOINER, Gap, with_gaps
from corpus.formats import limits
from corpus.formats.errors import FormatError
from corpus.formats.fields.cells import split_in
from corpus.plain_text import UNSPACED
from corpus.wording import counted

UNDERSCORES = re.compile(r"_{3,}")
_NUMBERED = re.compile(
    r"[\[【]\[?(?:blank|gap)?[ _]?(\d{1,3})[\]】]\]?|\{\{?(?:blank|gap)?[ _]?(\d{1,3})\}\}?", re.IGNORECASE
)
_NUMBERED_BLANK = re.compile(r"(?<!_)_+ ?\(?(\d{1,3})\)? ?_+|[(\[](\d{1,3})[)\]] ?(?:_{2,}|\.{3,}|…+)")
# As Japanese and Chinese tests number their gaps.
_NUMBER_IN_BRACKETS = re.compile(r"（\s*(\d{1,3})\s*）|\(\s+(\d{1,3})\s+\)")
_EMPTY = r"(?:\s|&nbsp;|&#160;|&emsp;)"
_NUMBER_IN_BLANK = re.compile(r"___(?:\d{1,3}| ?\(\d{1,3}\) ?)___")
# From the surest to the least sure: dots are often just an ellipsis.
_BLANKS = (
    re.compile(r"\[_{2,}\]|_{3,}"),
    re.compile(r"(?<!_)_(?: _){2,}|(?<![\w_])_{2,}(?![\w_])|[_＿]{3,}|＿+|(?:\\_){2,}"),
    re.compile(
        r"\[\[?(?:\.{3,}|…|blank|gap|lücke|\?|)\]\]|\[(?:\.{3,}|…|blank|gap|lücke|mask|\?|\s*)\]"
        r"|<(?:blank|gap|mask) ?/?>(?![^<]+</(?:blank|gap))"
        r"|\{\{?(?:blank|gap|input|answer|verb|word|)\}\}?"
        r"|\(\s+\)|[（【［〔]\s*(?:[?？]\s*)?[）】］〕]|\(\s*）|（\s*\)"
        r"|[(（\[](?:blank|빈칸|空欄|空白|пропуск)[)）\]]|[□○◯〇]{2,}|□|"
        r"(?-i:[$#%]?\bBLANK\b[$#%]?)"
        rf"|<(?:u|ins)>{_EMPTY}*</(?:u|ins)>|<input\b[^<>]*>|<span [^<>]*(?:blank|gap)[^<>]*>{_EMPTY}*</span>",
        re.IGNORECASE,
    ),
    re.compile(r"(?<!_)_{2,}"),
    re.compile(r"(?<!\S)_(?!\w)"),
    re.compile(r"\.{4,}|…[….]+"),
    re.compile(r"\.{3,}|…+|\. \. \."),
    re.compile(r"-{3,}|(?<!\S)(?:\*{3,}|X{3,})(?![\w*])"),
)
_SURE_BLANKS = (
    *_BLANKS[1:3],
    _BLANKS[5],
    _NUMBERED_BLANK,
    re.compile(r"[\[{](?:blank|gap)_?\d|\{\d\}|(?<!\S)_(?!\S)", re.IGNORECASE),
)
_MAY_BE_BLANK = re.compile(r"[_＿(（\[【［〔{<□○◯〇…]|\.\.|BLANK")
# An instruction above the sentence may show the blank that it speaks of.
_CITED_BLANK = re.compile(r"[)）_]\s?(?:に|の|中|内|里|裡|处|處|에|안)|(?:the|each) (?:blank|gap)", re.IGNORECASE)
_QUESTION_MARK = re.compile("[?？؟]")
# `"Well... maybe." What does she feel?` hesitates, and then asks.
_PAUSE = re.compile(r"\w(?:\.{3}|…)(?:[\"”]| [^.!?]{0,200}[.!?][\"”]?) ")
# `The capital of Peru is...?` trails off. After a word and a comma, the dots stand for a question tag.
_TRAILS_OFF = re.compile(r"(?:(?!\.{3}|…).)*(?<![^\W\d],)(?<![^\W\d], )(?:\.{3}|…) ?[?？]", re.DOTALL)
_CUE = re.compile(r" ?\([^()_]*\)")
_BRACKETS = re.compile(r"\[(?!sound:|\.\.\.\]|…\]|_+\])([^\[\]]*)\]")
_CHOICES = re.compile(r"[(\[{（]([^()\[\]{}（）/|／]+(?:[/|／][^()\[\]{}（）/|／]+)+)[)\]}）]")
_SLASHED_WORDS = re.compile(r"[^/／()]*[^\W\d][ .'’]*[/／] *[^\W\d][^()]*")
_SUREST_MARKS = (
    re.compile(r"\{\{([^{}]*)\}\}"),
    re.compile(r"\[\[([^\[\]]*)\]\]"),
    re.compile(r"<(?:blank|gap)>([^<>]+)</(?:blank|gap)>"),
)
_OTHER_MARKS = (
    re.compile(r"\{([^{}]*)\}"),
    re.compile(r"\*\*([^*\s][^*]*)\*\*"),
    re.compile(r"\*([^*\s][^*]*)\*"),
    re.compile(r"==([^=\s][^=]*)(?<=\S)=="),
)
# Where hints stand: beside a gap of another notation, or after the end of the sentence.
_HINT_IN_BRACKETS = re.compile(r"(?:___|[}*]) ?\[|\] ?___|[.?!] +\[[^\[\]]*\]$")
CLOZE = re.compile(r"\{\{c\d+(?:,\d+)*::")
_CLOZE_TOKEN = re.compile(rf"({CLOZE.pattern}|\}}\}})")


def make_gap(accepted: Sequence[str], wrong: Iterable[str] = (), explanation: str = "", hint: str = "") -> Gap:
    """A gap whose options each stand once, and never as both right and wrong."""
    if not accepted:
        raise FormatError("A gap has no correct answer.")
    options = tuple(dict.fromkeys((*accepted, *wrong)))
    count = len(set(accepted))
    return Gap(options[0], options[1:count], options[count:], explanation, hint)


def count_blanks(text: str) -> int:
    """How many blanks the text seems to have, for when the answers do not tell."""
    if runs := len(UNDERSCORES.findall(text)):
        return runs - (len(_NUMBER_IN_BLANK.findall(text)) if runs > 1 else 0)
    for pattern in (_NUMBERED_BLANK, _NUMBERED, _NUMBER_IN_BRACKETS, *_blank_patterns(text)):
        if found := pattern.findall(text):
            return len(found)
    return 0


def blank_numbers(text: str) -> list[int]:
    """Of blanks such as `(3) ___`."""
    return [int(first or second) for first, second in _NUMBERED_BLANK.findall(text)]


def count_gaps(text: str) -> int:
    return count_blanks(text) or count_inline(text)


def has_blank(text: str) -> bool:
    """A blank that can be nothing else, as dots and dashes can."""
    return GAP in text or (bool(_MAY_BE_BLANK.search(text)) and any(own.search(text) for own in _SURE_BLANKS))


def has_gap(text: str) -> bool:
    """For telling an exercise from a title or a remark: a sure blank, or a sentence with a gap of any kind."""
    is_sentence = " " in text or not text.isascii()
    return bool(
        CLOZE.search(text)
        or has_blank(text)
        or (is_sentence and text[:2] not in ('["', "['", '{"') and count_gaps(text))
    )


def is_question(value: object) -> bool:
    return isinstance(value, str) and len(value) > 5 and bool(_QUESTION_MARK.search(value)) and "://" not in value


def gap_at(text: str, answer: str) -> tuple[str, str] | None:
    """A whole sentence with a gap in place of the answer, and the answer as it stood there."""
    if not answer or len(answer) * 10 > len(text) * 8 or count_blanks(text):
        return None
    found = word_in(text, answer)
    return (with_gaps([text[: found.start()], text[found.end() :]]), found[0]) if found else None


def word_in(text: str, word: str, start: int = 0) -> re.Match[str] | None:
    """Not as part of another word, and in other capitals only if need be."""
    pattern = re.escape(word) if re.search(f"[{UNSPACED}가-힣]", word) else rf"(?<!\w){re.escape(word)}(?!\w)"
    return re.compile(pattern).search(text, start) or re.compile(pattern, re.IGNORECASE).search(text, start)


def choices_in(text: str, answers: Sequence[str]) -> tuple[str, list[list[str]]] | None:
    """`She (go/goes) home.` with a gap in place of each choice, and the options, if these answers are among them."""
    offered = _offered(text)
    fits = len(offered) == len(answers) and all(answer in own for answer, own in zip(answers, offered, strict=True))
    return (with_gaps(_CHOICES.split(text)[::2]), offered) if fits and offered and not has_blank(text) else None


def count_choices(text: str, key: str) -> int:
    """Those of which the key names an option."""
    if not _CHOICES.search(text):
        return 0
    return sum(any(option and word_in(key, option) for option in own) for own in _offered(text))


def _offered(text: str) -> list[list[str]]:
    return [[option.strip() for option in re.split("[/|／]", inside)] for inside in _CHOICES.findall(text)]


def words_in_blanks(text: str, sentence: str) -> list[str]:
    """What fills each blank, if `sentence` is the text completed. A lead-in or a cue need not be repeated."""
    if GAP not in text or len(sentence) > limits.MAX_TEXT_LENGTH:
        return []
    bare = _CUE.sub("", text)
    for version in (text, bare, bare.rpartition(": ")[2].strip(" \"'«»„“”")):
        first, *pieces = (piece.strip() for piece in UNDERSCORES.split(version.strip().rstrip(".!?。")))
        if not pieces:
            continue
        rest, words = sentence.strip().rstrip(".!?。"), []
        if not (rest.startswith(first) and rest.endswith(pieces[-1])) or len(first + "".join(pieces)) < 4:
            continue
        rest = rest[len(first) : len(rest) - len(pieces[-1])]
        for piece in pieces[:-1]:
            word, found, rest = rest.partition(f" {piece} " if f" {piece} " in rest else piece or " ")
            words.append(word.strip() if found else "")
        if all(words := [*words, rest.strip()]):
            return words
    return []


def place(text: str, gaps: Sequence[Gap], numbers: Sequence[int] = ()) -> tuple[str, tuple[Gap, ...]]:
    """Pair answers that were given apart with the blanks of the text, by number or else in order."""
    is_exact = text.count(GAP) == len(gaps) and text.count("_") == len(GAP) * len(gaps)
    if is_exact and not numbers and GAP + "_" not in text and "[_" not in text:
        return text, tuple(gaps)
    by_number = dict(zip(numbers or range(1, len(gaps) + 1), gaps, strict=True))
    if len(by_number) < len(gaps):
        raise FormatError("Two gaps have the same number.")
    ordered = tuple(by_number[number] for number in sorted(by_number))
    if numbers or len(UNDERSCORES.findall(text)) != len(gaps):
        for pattern in (_NUMBERED_BLANK, _NUMBERED, _NUMBER_IN_BRACKETS):
            found = [int(first or second) for first, second in pattern.findall(text)]
            if not numbers and len(set(found)) == len(gaps) and (len(gaps) > 1 or found == [0]):
                by_number = dict(zip(sorted(set(found)), gaps, strict=True))  # They may count from 0, or from 31.
            if set(found) == set(by_number):
                return with_gaps(pattern.split(text)[::3]), tuple(by_number[number] for number in found)
    for pattern in _blank_patterns(text):
        if len(pieces := pattern.split(text)) == len(gaps) + 1:
            return with_gaps(pieces), ordered
    if is_exact:
        return with_gaps(text.split(GAP)), ordered  # Gaps that touch each other.
    if GAP not in text:
        if marked := _marked_answers(text, ordered):
            return marked
        if len(gaps) == 1 and len(_NUMBERED.findall(text)) < 2:
            return with_gaps([text]), ordered
    if count_blanks(text) == len(gaps):
        raise FormatError("The numbers of the gaps in the text are not those of the answers.")
    raise FormatError(f"The text has {counted(count_blanks(text), 'gap')}, but {counted(len(gaps), 'answer')}.")


def place_one(text: str, gap: Gap) -> tuple[str, tuple[Gap, ...]]:
    """For one answer to a question. Where it cannot fill all the blanks, they are text and the answer follows."""
    lead, _, last = text.rpartition("\n")
    with suppress(FormatError):
        if _CITED_BLANK.search(lead) and count_blanks(lead) == count_blanks(last) == 1 and not split_in(gap.answer, 2):
            placed, gaps = place(last, [gap])
            return f"{with_gaps([lead])}\n{placed}", gaps
        return place(text, _spread(gap, text))
    return with_gaps([text]), (gap,)


def _spread(gap: Gap, text: str) -> list[Gap]:
    """One choice for several blanks, such as `went / saw`, is a gap for each. Each has the wrong options whole."""
    if gap.alternatives or (text.count("_") <= len(GAP) and GAP in text) or (count := count_blanks(text)) < 2:
        return [gap]
    answers = split_in(gap.answer, count) or [gap.answer]
    return [replace(gap, answer=answer, explanation="" if n else gap.explanation) for n, answer in enumerate(answers)]


def find_inline(text: str) -> tuple[str, tuple[Gap, ...]] | None:
    """Gaps that hold their own answers. The surest notation wins, and the others stay text."""
    if CLOZE.search(text):
        pieces, gaps = split_cloze(text)
        return with_gaps(pieces), tuple(gaps)
    has_hint = _HINT_IN_BRACKETS.search(text)
    if has_hint and GAP in text:
        return None
    for pattern in _SUREST_MARKS + ((*_OTHER_MARKS, _BRACKETS) if has_hint else (_BRACKETS, *_OTHER_MARKS)):
        if len(parts := pattern.split(text)) > 1:
            if len(parts) > 3 and parts[1::2] == [str(number + 1) for number in range(len(parts) // 2)]:
                return None  # Numbered gaps, whose answers are missing.
            gaps = [make_gap([answer.strip() for answer in inside.split("|")]) for inside in parts[1::2]]
            return with_gaps(parts[::2]), tuple(gaps)
    return None


def check_unambiguous(gaps: Iterable[Gap]) -> None:
    """Of gaps that hold their own answers. Some authors mean a choice by `[go/goes]`, and some that both are right."""
    for gap in gaps:
        if not gap.alternatives and _SLASHED_WORDS.fullmatch(gap.answer[: limits.MAX_ANSWER_LENGTH]):
            words = [word.strip() for word in re.split("[/／]", gap.answer[:60])]
            if not gap.distractors or set(words) & set(gap.distractors):
                raise FormatError(
                    f"“{gap.answer[:60]}” does not say which is right. Give the answer in a column or a key, "
                    f"or write [{'|'.join(words)}] if each is accepted."
                )


def count_inline(text: str) -> int:
    """Never fails, so it is safe for guessing what a text is. A broken cloze counts too."""
    if "[" not in text and "{" not in text and "*" not in text and "==" not in text and "</" not in text:
        return 0
    return len(CLOZE.findall(text)) or len((find_inline(text) or ("", ()))[1])


def split_cloze(text: str) -> tuple[list[str], list[Gap]]:
    """Anki's `{{c1::answer::hint}}`. A gap inside another becomes part of the outer answer."""
    pieces, gaps = [""], []
    open_gaps: list[str] = []
    for token in _CLOZE_TOKEN.split(text):
        if CLOZE.fullmatch(token):
            open_gaps.append("")
        elif not open_gaps:
            pieces[-1] += token
        elif token != "}}":
            open_gaps[-1] += token
        else:
            answer, _, hint = open_gaps.pop().partition("::")
            if open_gaps:
                open_gaps[-1] += answer
            else:
                gaps.append(Gap(answer.strip(), hint=hint.strip()))
                pieces.append("")
    if open_gaps:
        raise FormatError("A gap opens with {{c…:: and is not closed with }}.")
    return pieces, gaps


def _blank_patterns(text: str) -> tuple[re.Pattern[str], ...]:
    """Beside real underscores, or in a text that was stored before, dots and dashes are only text."""
    if GAP in text or JOINER in text:
        return _BLANKS[:1]
    is_ellipsis = text.endswith(("?", "？")) and (_PAUSE.search(text) or _TRAILS_OFF.fullmatch(text))
    return _BLANKS[:6] if is_ellipsis else _BLANKS


def _marked_answers(text: str, gaps: tuple[Gap, ...]) -> tuple[str, tuple[Gap, ...]] | None:
    """Brackets are gaps where they hold the very answers that were given apart. Otherwise they are hints."""
    inline = find_inline(text)
    if not inline or [gap.answer for gap in inline[1]] != [gap.answer for gap in gaps]:
        return None
    return inline[0], tuple(replace(gap, hint=gap.hint or own.hint) for gap, own in zip(gaps, inline[1], strict=True))
