"""What a batch should have: forms, triggers, task types and shapes. A wish needs clear ground in the section."""

from collections import Counter
from collections.abc import Iterator

from corpus.wording import listed
from similarity.engine.planning.batch import ENOUGH_TO_TELL, LONGEST_QUOTE, Batch, quotation
from similarity.engine.planning.coverage import CHOSEN_GAP, CHOSEN_QUESTION, TYPED_GAP, TYPED_QUESTION, Form
from similarity.engine.planning.slots import quoted
from similarity.engine.planning.wishes import PASSAGE_GAPS, Trait, Wish

_STEM = 4
_LISTED = 8
_ONE_SIDED = 0.75
# A form that a suggested syllabus has seen only once is asked for at most this often.
_FOR_A_SINGLE = 2
_TASK_NOUNS = {
    TYPED_GAP: "gap{s} where the learner types the answer",
    CHOSEN_GAP: "gap{s} with options to choose from",
    TYPED_QUESTION: "question{s} where the learner types the answer",
    CHOSEN_QUESTION: "multiple-choice question{s}",
}


def to_have(batch: Batch) -> list[Wish]:
    return [*_forms(batch), *_triggers(batch), *_tasks(batch), *_shapes(batch)] if batch.size else []


def _forms(batch: Batch) -> Iterator[Wish]:
    # As large a share of the batch practises the syllabus as does of the section.
    practising = {use.row for use in batch.coverage.uses}.intersection(batch.staying)
    on_forms = round(batch.size * len(practising) / len(batch.staying)) if practising else batch.size
    shares = _shares(batch, on_forms)
    for form, count in shares.items():
        yield _on_form(batch, form, count)
        if task := _lacking_task(batch, form):
            yield Wish(f"At least 1 on {form} as {_task_in_words(task, 1)}, since it has none.", 1, [(form, task)])
    if not batch.lesson.syllabus.is_whole and batch.has_clear_syllabus:
        yield from _on_a_sample(batch, max(on_forms - sum(shares.values()), 0))


def _shares(batch: Batch, on_forms: int) -> dict[Form, int]:
    """The batch goes to the forms with the fewest exercises, until they have an even share."""
    syllabus, forms, counts, shares = batch.lesson.syllabus, batch.coverage.forms, batch.form_counts, Counter[Form]()
    for shortage in batch.lesson.variety.shortages:
        shares[Form(shortage.form)] = min(shortage.lacking, batch.size - shares.total())
    if syllabus.is_whole and (len(forms) > 1 or syllabus.classes):
        left = batch.coverage.among(set(batch.staying)).form_counts()
        even = -(-(left.total() + on_forms) // len(forms))
        rarer = [form for form in forms if form.is_class or counts[form] < max(counts.values(), default=0)] or forms
        room = {
            form: even - left[form] if batch.is_attested(form, 2) else _FOR_A_SINGLE
            for form in rarer
            if form.is_class or counts[form] < even
        }
        while shares.total() < on_forms and (some := [form for form in room if shares[form] < room[form]]):
            shares[min(some, key=lambda form: left[form] + shares[form])] += 1
    return dict((+shares).most_common())


def _on_a_sample(batch: Batch, on_forms: int) -> Iterator[Wish]:
    """The section has shown only some of its forms, so no single one is asked for by number."""
    counts, forms = batch.form_counts, batch.coverage.forms
    if batch.lesson.syllabus.classes:
        shares = {form: on_forms * counts[form] // counts.total() for form in forms if form.is_class}
        yield from (_on_form(batch, form, count) for form, count in shares.items() if count)
        return
    commonest, half = max(forms, key=counts.__getitem__), -(-on_forms // 2)
    # `kein`, `keine` and `keinen` are one word, which is not rare if together they match the commonest.
    of_word = {form: sum(counts[other] for other in forms if other.text[:_STEM] == form.text[:_STEM]) for form in forms}
    rare = [form for form in forms if 0 < 3 * counts[form] <= counts[commonest] > of_word[form]]
    if len(rare) <= _LISTED and (wanted := min(half, (counts[commonest] - 1) * len(rare))):
        which = f"which {'are' if rare[1:] else 'is'} rare beside {commonest}"
        yield Wish(f"At least {wanted:,} on {listed(map(str, rare), 'or')}, {which}.", wanted, rare)


def _on_form(batch: Batch, form: Form, count: int) -> Wish:
    """With an example, which shows in what sense the form is meant."""
    contents, unfit = (
        batch.lesson.contents,
        batch.in_drills | batch.diagnosis.spare | batch.diagnosis.repeats.in_conflict,
    )
    rows = (use.row for use in batch.coverage.uses if use.form == form and use.row not in unfit)
    models = [row for row in rows if contents[row].type == "gap" and len(contents[row].inline) <= LONGEST_QUOTE]
    models.sort(key=lambda row: (len(contents[row].gaps), row in batch.worn, len(contents[row].inline)))
    ending = f", as in {quotation(contents[models[0]])}" if models else "."
    return Wish(f"{batch.at_least(count)} on {form}{ending}", count, [form])


def _lacking_task(batch: Batch, form: Form) -> str:
    """For a form that is only chosen or only typed, in a section that has much of the other too."""
    tasks = [use.task for use in batch.coverage.uses if use.form == form]
    for task, other in ((TYPED_GAP, CHOSEN_GAP), (CHOSEN_GAP, TYPED_GAP)):
        is_usual = task in batch.tasks and 4 * batch.task_counts[task] >= len(batch.staying)
        if is_usual and task not in tasks and tasks.count(other) > 1:
            return task
    return ""


def _triggers(batch: Batch) -> Iterator[Wish]:
    """Never a given form with a given trigger, since the two may not go together."""
    kind, counts = batch.coverage.trigger_kind, batch.coverage.trigger_counts()
    is_free = kind == "preposition" or (kind == "subject" and "verb" in batch.lesson.syllabus.classes)
    if not is_free or counts.total() < ENOUGH_TO_TELL:
        return
    commonest, most = counts.most_common(1)[0]
    rare = sorted(word for word, count in counts.items() if 4 * count <= most)[:_LISTED]
    if 3 * most >= counts.total() and (wanted := min(len(rare), batch.size // 2)):
        where = f"{'the gap after' if kind == 'preposition' else 'the subject'} {listed(map(quoted, rare), 'or')}"
        text = f"At least {wanted} with {where}, since {most:,} have “{commonest}”."
        yield Wish(text, wanted, [(Trait.TRIGGER, word) for word in rare])


def _tasks(batch: Batch) -> Iterator[Wish]:
    for task, count in batch.tasks.items():
        yield Wish(f"{batch.at_least(count)} as {_task_in_words(task, count)}.", count, [(Trait.TASK, task)])
    gaps = sorted(len(batch.lesson.contents[row].gaps) for row in batch.staying)
    if gaps and gaps[len(gaps) // 4] >= PASSAGE_GAPS:
        yield Wish(f"All as passages with about {gaps[len(gaps) // 2]} gaps.", batch.size, [Trait.PASSAGE])


def _task_in_words(task: str, count: int) -> str:
    name = _TASK_NOUNS.get(task) or f"{task.replace(' ', '-')} exercise{{s}}"
    return name.format(s="s") if count > 1 else f"{'an' if name[0] in 'aeiou' else 'a'} {name.format(s='')}"


def _shapes(batch: Batch) -> Iterator[Wish]:
    contents, variety, half = batch.lesson.contents, batch.lesson.variety, -(-batch.size // 2)
    if variety.length:
        yield Wish(f"At least {half:,} longer or shorter than {variety.length}.", half, [Trait.ANOTHER_LENGTH])
    if variety.place:
        yield Wish(f"At least {half:,} without the gap {variety.place.label}.", half, [Trait.ANOTHER_PLACE])
    keys = Counter(content.gaps[0].answer.lower() for content in contents if content.type == "truefalse")
    for usual, other in (("true", "false"), ("false", "true")):
        if keys.total() >= max(ENOUGH_TO_TELL, len(contents) / 2) and keys[usual] >= _ONE_SIDED * keys.total():
            text = f"At least {half:,} {other}, since {keys[usual]:,} of its {keys.total():,} statements are {usual}."
            yield Wish(text, half, [(Trait.ANSWER, other)])
