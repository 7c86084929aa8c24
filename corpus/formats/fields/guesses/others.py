"""Once the text and the answer are settled: the other columns, the type, and what is still lacking."""

from collections.abc import Callable
from itertools import takewhile
from typing import Any

from corpus.formats.fields import names, types
from corpus.formats.fields.cells import as_list
from corpus.formats.fields.guesses.answers import holds_its_answers
from corpus.formats.fields.guesses.options import are_alike
from corpus.formats.fields.guesses.sample import GROUP_NAME, MOST, OWN_NAME, Sample, is_sentence, is_wording, share
from corpus.formats.fields.roles import simplified
from corpus.formats.gaps import count_gaps, count_inline, gap_at, has_blank, has_gap, is_question
from corpus.formats.languages import is_language

_FITS: dict[str, Callable[[Any], object]] = {
    "type": lambda value: isinstance(value, str),
    "section": is_wording,
    "alternatives": lambda value: not isinstance(value, bool) and as_list(value),
    "pairs": lambda value: isinstance(value, list | dict) and types.pairs_in(value),
    "context": lambda value: is_sentence(value) and len(value) > 12,
    "tokens": lambda value: len(types.tokens_in(value)) > 1,
}


def find_the_rest(sample: Sample) -> None:
    guess = sample.guess
    if sample.roles.get(GROUP_NAME) == "extra":
        sample.take(GROUP_NAME, "ignore")
    for role in _FITS:
        find_by_name(sample, role)
    if sample.of("tokens") and not sample.of("answers"):
        _are_tokens(sample, sample.first("tokens"))
    if not sample.of("answers", "options", "gaps", "pairs", "tokens"):
        _find_card(sample)
    elif not sample.has_names and not sample.of("options", "distractors"):
        _find_distractors(sample)
    text, key = sample.first("text"), sample.first("answers")
    is_statement = simplified(text) not in names.QUESTIONS and sample.share(text, is_question) < 0.5
    if text and key and is_statement and sample.text_share(text, count_gaps) <= 0.2:
        guess.answer_is_in_text = sample.pair_share(text, key, gap_at) >= MOST
    if simplified(key).endswith("order") or [simplified(name) for name in sample.of("options")] == ["wordbank"]:
        guess.type = "order" if sample.text_share(text, count_gaps) < 0.5 else guess.type
    if sample.roles.get(OWN_NAME) == "extra":
        sample.take(OWN_NAME, "ignore" if sample.of("id") else "id")
    language = sample.first("language")
    guess.has_other_languages = len(sample.values(language)) == len(sample.rows) and not sample.share(
        language, is_language
    )
    guess.lacks = _lack(sample)


def find_by_name(sample: Sample, role: str) -> None:
    for name in sample.carried(names.SUGGESTS[role])[:1] if not sample.of(role) else ():
        if sample.share(name, _FITS[role]) >= MOST and (role != "tokens" or _are_tokens(sample, name)):
            sample.take(name, role)


def _lack(sample: Sample) -> str:
    if not sample.of("text", "tokens", "pairs"):
        return "text"
    if sample.of("answers", "gaps", "pairs") or sample.guess.first_is_right or holds_its_answers(sample):
        return ""
    if _are_in_order(sample, sample.first("tokens")):
        return ""
    keyless = ("open", "matching") if sample.of("options") else ("open",)
    is_open = sample.text_share(sample.first("type"), lambda name: types.type_named(name) in keyless)
    return "" if is_open or sample.text_share(sample.first("text"), count_inline) > 0.1 else "answer"


def _are_tokens(sample: Sample, header: str) -> bool:
    """Where they spell the text and there is no answer, the text is the answer."""
    text = sample.first("text")
    if sample.of("options") or sample.text_share(text, has_blank) >= 0.5:
        return False
    spelt = share(sample.rows, lambda row: types.spell(types.tokens_in(row.get(header)), str(row.get(text, ""))))
    if spelt > 0.5 and not sample.of("answers") and text not in sample.fixed:
        sample.take(text, "answers")
    return bool(sample.of("answers")) or _are_in_order(sample, header)


def _are_in_order(sample: Sample, header: str) -> bool:
    return sample.share(header, lambda value: types.is_in_order(types.tokens_in(value))) >= MOST


def _find_distractors(sample: Sample) -> None:
    """Without a header, wrong options follow the answer: as one list, or in several columns that are like it."""
    key = sample.first("answers")
    after = list(takewhile(sample.free().__contains__, sample.after(key)))[:8]
    runs = [after[:end] for end in range(len(after), 1, -1) if are_alike(sample, [key, *after[:end]])]
    runs = [[name] for name in after[:1] if sample.share(name, _is_listed) >= MOST] or runs
    for name in next((run for run in runs if all(len(set(map(str, sample.values(own)))) > 1 for own in run)), ()):
        sample.take(name, "distractors", "wrong options")


def _is_listed(value: Any) -> bool:
    return isinstance(value, list) or (isinstance(value, str) and "|" in value)


def _find_card(sample: Sample) -> None:
    """A word and its meaning, or one thing in two languages."""
    if sample.text_share(sample.first("text"), has_gap) > 0.3:
        return
    worded = [name for name in sample.of("extra") if name not in sample.fixed and sample.varies(name)]
    worded = [name for name in worded if sample.share(name, is_wording) >= MOST]
    languages = [name for name in worded if sample.has_names and is_language(name, strictly=True)]
    fronts = [name for name in worded if names.FRONT.search(simplified(name))] + sample.of("text") + languages
    backs = [name for name in worded if names.BACK.search(simplified(name))] + languages
    if fronts and (backs := [name for name in backs if name != fronts[0]]):
        sample.replace(fronts[0], "text")
        sample.take(backs[0], "answers")
        sample.guess.type = "translation"
        sample.guess.notes.append(f"“{fronts[0]}” and “{backs[0]}” were taken as the two sides of a card.")
