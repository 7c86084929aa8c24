"""What a section has used up: frames, words, answers and sentences. The forms of its syllabus are never among them."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence

from corpus.wording import listed
from similarity.engine.language.scored_text import Asks
from similarity.engine.language.tags import word_hash
from similarity.engine.planning.answers import AUXILIARY
from similarity.engine.planning.batch import Batch, quotation
from similarity.engine.planning.coverage import form_of
from similarity.engine.planning.lessons import Lesson
from similarity.engine.planning.slots import quoted
from similarity.engine.planning.syllabus import OPEN_CLASSES
from similarity.engine.planning.variety import Count
from similarity.engine.planning.wishes import Trait, Wish

_ANSWERS_LISTED = range(5, 41)
_SENTENCES_LISTED = 5
_WORDS_OF_A_SENTENCE = 4
# With fewer different answers than this share, a section repeats them on purpose.
_MOSTLY_NEW = 0.75


def to_avoid(batch: Batch) -> list[Wish]:
    return [Wish(text, 0, traits) for text, traits in _used_up(batch)] if batch.is_needed else []


def used_sentences(batch: Batch) -> list[str]:
    """Those that several exercises are built on. They are no wishes, since screening has its findings for them."""
    repeats, tags, variants = batch.diagnosis.repeats, batch.lesson.tags, defaultdict(list)
    for row, original in repeats.variants.items():
        variants[original].append(row)
    sizes: Counter[str] = Counter()
    for row, others in variants.items():
        if len(others) > 1 and row not in batch.in_drills:
            sizes[f"Anything more like {quotation(batch.lesson.contents[row])}"] = len(others) + 1
    for rows in repeats.shared:
        sentence = min((tags.texts[row] for row in rows if tags.asks[row] < Asks.FACT), key=len, default="")
        if len(sentence.split()) >= _WORDS_OF_A_SENTENCE:
            sizes[f"The sentence {quoted(sentence)}, which {len(rows):,} exercises have."] = len(rows)
    return [text for text, _ in sizes.most_common(_SENTENCES_LISTED)] if batch.is_needed else []


def overused_answers(lesson: Lesson) -> list[Count]:
    counts = Counter(text for _, text in set(_free_answers(lesson)))
    return [Count(*each) for each in sorted(counts.items()) if each[1] >= max(4, len(lesson.contents) / 10)]


def _free_answers(lesson: Lesson) -> list[tuple[int, str]]:
    """The rows and answers where an author is free to choose the word, as among participles."""
    forms = ((one, form_of(one, lesson.syllabus)) for one in lesson.answers if one.word_class != AUXILIARY)
    return [(one.row, one.text) for one, form in forms if form and form.is_class and form.text in OPEN_CLASSES]


def _used_up(batch: Batch) -> Iterator[tuple[str, Sequence[Hashable]]]:
    lesson, variety, forms = batch.lesson, batch.lesson.variety, batch.coverage.forms
    if batch.has_firm_syllabus and len(forms) > 1 and not lesson.syllabus.classes:
        yield f"Any answer in a gap but {listed(map(str, forms), 'or')}.", [Trait.OUTSIDE_THE_SYLLABUS]
    for drill in {drill.frame: drill for drill in variety.drills}.values():
        example = quotation(lesson.contents[drill.members[0]])
        yield f"The pattern {quoted(drill.frame)}, as in {example}", [(Trait.FRAME, drill.frame)]
    if variety.words:
        yield _in_so_many("word", variety.words), [(Trait.WORD, word_hash(word.label)) for word in variety.words]
    free = _free_answers(lesson)
    asked, has_one_point = list(dict.fromkeys(text for _, text in free)), batch.has_clear_syllabus or len(forms) == 1
    if has_one_point and len(asked) in _ANSWERS_LISTED and len(asked) >= _MOSTLY_NEW * len(free):
        text = f"The answers that it has already: {listed(map(quoted, asked))}."
        yield text, [(Trait.ANSWER, answer.lower()) for answer in asked]
    elif overused := overused_answers(lesson):
        yield _in_so_many("answer", overused), [(Trait.ANSWER, each.label.lower()) for each in overused]


def _in_so_many(noun: str, counts: Sequence[Count]) -> str:
    first, *others = counts
    named = [f"{quoted(first.label)} (in {first.exercises:,} exercises)"]
    named += [f"{quoted(each.label)} ({each.exercises:,})" for each in others]
    return f"The {noun}{'s' * bool(others)} {listed(named)}."
