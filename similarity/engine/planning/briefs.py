"""What the next batch of a section should have and avoid. A wish is made only where there is clear ground for it."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property

from corpus.content import Content
from corpus.exercise_types import Sentence
from corpus.wording import counted, excerpt, listed
from similarity.engine.language.tags import Tags, word_hash
from similarity.engine.planning.coverage import CHOSEN_GAP, TYPED_GAP, Form, form_of, task_of
from similarity.engine.planning.diagnosis import Diagnosis
from similarity.engine.planning.lessons import Lesson
from similarity.engine.planning.slots import quoted
from similarity.engine.planning.syllabus import OPEN_CLASSES
from similarity.engine.planning.variety import Count
from similarity.engine.planning.wishes import PASSAGE_GAPS, Outcome, Trait, Wish, outcomes

EXAMPLES = 3
_LISTED, _FEW, _SENTENCES = 40, 8, 5
_LONGEST_QUOTE = 160
_ENOUGH_TO_TELL = 8
_MOST = 0.75
# The share of a section from which a task type is one of its usual ones.
_USUAL = 0.1
# A form that a suggested syllabus has seen only once is asked for at most this often.
_FOR_A_SINGLE = 2


class Brief:
    """The diagnosis names the lesson's exercises by row."""

    def __init__(self, lesson: Lesson, diagnosis: Diagnosis) -> None:
        self.lesson, self.diagnosis = lesson, diagnosis
        self.contents, self.syllabus, self.coverage = lesson.contents, lesson.syllabus, lesson.coverage.of_answers()
        self.to_write = diagnosis.to_write
        self._counts = self.coverage.form_counts()
        self._staying = [row for row in range(len(self.contents)) if row not in diagnosis.spare]

    @property
    def task(self) -> str:
        to_write, spare = self.to_write, len(self.diagnosis.spare)
        new, repeats = counted(to_write, "new exercise"), counted(spare, "repetitive exercise")
        if not spare:
            return f"Write {new}." if to_write else "Nothing needs writing."
        if not to_write:
            return f"Nothing needs writing, but {repeats} can be retired or rewritten."
        if to_write > spare:
            return f"Write {new}: {spare:,} to replace what is repetitive, and {to_write - spare:,} more."
        return f"Write {new} in place of {repeats}."

    @property
    def teaches(self) -> str:
        """Empty for a section without a syllabus, or with a class that is suggested on few answers."""
        if not self.syllabus or not all(map(self._is_clear, self.coverage.forms)):
            return ""
        first, *others = sorted(self.coverage.forms, key=lambda form: -self._counts[form])
        forms = [f"{first} (the answer in {counted(self._counts[first], 'exercise')})"]
        forms += [f"{form} ({self._counts[form]:,})" for form in others]
        return f"{'It teaches' if self.syllabus.is_whole else 'So far it has'} {listed(forms)}."

    @cached_property
    def to_have(self) -> list[Wish]:
        if not self.to_write:
            return []
        return [*self._form_wishes(), *self._trigger_wishes(), *self._task_wishes(), *self._shape_wishes()]

    @cached_property
    def to_avoid(self) -> list[Wish]:
        return [Wish(text, 0, traits) for text, traits in self._used_up()] if self.to_write else []

    @cached_property
    def used_sentences(self) -> list[str]:
        """Those that several exercises are built on already. Screening finds a draft that brings one again."""
        repeats, variants = self.diagnosis.repeats, defaultdict(list)
        for row, original in repeats.variants.items():
            variants[original].append(row)
        groups = [*repeats.shared, *([row, *rows] for row, rows in variants.items() if len(rows) > 1)]
        sizes: Counter[str] = Counter()
        for rows in (rows for rows in groups if self.to_write and self._in_drills.isdisjoint(rows)):
            sizes[min((_sentence(self.contents[row]) for row in rows), key=len)] += len(rows)
        return [f"Anything more like {quoted(text)}" for text, _ in sizes.most_common(_SENTENCES)]

    @cached_property
    def overused_answers(self) -> list[Count]:
        """Never a form of the syllabus. Only where an author is free to choose the answer, as among participles."""
        counts = Counter(text for _, text in set(self._free_answers))
        return [Count(*each) for each in sorted(counts.items()) if each[1] >= max(4, len(self.contents) / 10)]

    def outcomes(self, drafts: Sequence[Content], tags: Tags) -> list[Outcome]:
        """For the number of drafts, and for each wish."""
        enough = Wish(f"{counted(self.to_write, 'new exercise')}.", self.to_write, [Trait.NEW])
        return outcomes([enough, *self.to_have, *self.to_avoid], self.lesson, drafts, tags)

    def examples(self) -> Iterator[int]:
        """The rows that are fit to show, the best first: rather short, like no other, each with a new task or form."""
        forms, in_conflict = defaultdict(set), self.diagnosis.repeats.in_conflict
        for use in self.lesson.coverage.uses:
            forms[use.row].add(use.form)
        rows = [row for row in self._staying if row not in in_conflict]
        lengths = {row: len(self.contents[row].inline) for row in rows}
        short = sorted(lengths.values())[len(rows) // 3] if rows else 0
        seen: set[Hashable] = set()

        def rank(row: int) -> tuple[int, ...]:
            task = task_of(self.contents[row])
            flaws = (
                row in self._in_drills,
                task not in self._tasks,
                task in seen,
                bool(self.syllabus) and not forms[row],
            )
            return *flaws, row in self._worn, not seen.isdisjoint(forms[row]), abs(lengths[row] - short)

        while rows:
            rows.remove(best := min(rows, key=rank))
            seen.update([task_of(self.contents[best]), *forms[best]])
            yield best

    def _at_least(self, count: int) -> str:
        return "All" if count == self.to_write > 1 else f"At least {count:,}"

    def _is_clear(self, form: Form) -> bool:
        return not (form.is_class and self.syllabus.is_suggested and self._counts[form] < _ENOUGH_TO_TELL)

    @cached_property
    def _free_answers(self) -> list[tuple[int, str]]:
        forms = ((answer, form_of(answer, self.syllabus)) for answer in self.lesson.answers)
        return [(one.row, one.text) for one, form in forms if form and form.is_class and form.text in OPEN_CLASSES]

    @cached_property
    def _in_drills(self) -> set[int]:
        return {row for drill in self.lesson.variety.drills for row in drill.members}

    @cached_property
    def _worn(self) -> set[int]:
        """The rows that are like another or have a word to avoid, and so are poor models for new ones."""
        repeats, words = self.diagnosis.repeats, [word.label for word in self.lesson.variety.words]
        rows = {row for rows in (*repeats.variants.items(), *repeats.shared) for row in rows}
        return rows | {row for row, text in enumerate(self.lesson.tags.texts) if any(word in text for word in words)}

    @cached_property
    def _task_counts(self) -> Counter[str]:
        return Counter(task_of(self.contents[row]) for row in self._staying)

    @cached_property
    def _tasks(self) -> dict[str, int]:
        """The usual ones in the section's own proportions, rounded down so that the author has some choice."""
        common, size = self._task_counts.most_common(EXAMPLES), len(self._staying)
        usual = {task: count * self.to_write // size for task, count in common if count >= _USUAL * size}
        return {task: count for task, count in usual.items() if count} or {task: 1 for task, _ in common[:1]}

    @cached_property
    def _on_forms(self) -> int:
        """How many of the batch should practise the syllabus: the same share as now."""
        practising = {use.row for use in self.coverage.uses}.intersection(self._staying)
        return round(self.to_write * len(practising) / len(self._staying)) if practising else self.to_write

    def _form_wishes(self) -> Iterator[Wish]:
        shares = self._shares()
        for form, count in shares.items():
            yield Wish(f"{self._at_least(count)} on {form}{self._as_in(form)}", count, [form])
            if task := self._lacking_task(form):
                yield Wish(f"At least 1 on {form} as a {task}, since it has none.", 1, [(form, task)])
        if self.syllabus.is_suggested and not self.syllabus.is_whole and self.teaches:
            yield from self._wishes_on_a_sample(self._on_forms - sum(shares.values()))

    def _shares(self) -> dict[Form, int]:
        """The batch goes to the forms with the fewest exercises, until they have an even share."""
        forms, shares = self.coverage.forms, Counter[Form]()
        for shortage in self.lesson.variety.shortages:
            shares[Form(shortage.form)] = min(shortage.lacking, self.to_write - shares.total())
        if self.syllabus.is_whole and (len(forms) > 1 or self.syllabus.classes):
            left = self.coverage.among(set(self._staying)).form_counts()
            even = -(-(left.total() + self._on_forms) // len(forms))
            room = {
                form: even - left[form] if self._is_established(form, 1) else _FOR_A_SINGLE
                for form in forms
                if self._counts[form] < even or form.is_class
            }
            while shares.total() < self._on_forms and (some := [form for form in room if shares[form] < room[form]]):
                shares[min(some, key=lambda form: left[form] + shares[form])] += 1
        return dict((+shares).most_common())

    def _is_established(self, form: Form, more_than: int) -> bool:
        return not self.syllabus.is_suggested or form.text in self.syllabus.named or self._counts[form] > more_than

    def _wishes_on_a_sample(self, batch: int) -> Iterator[Wish]:
        """The section has shown only some of its forms, so none is asked for by number."""
        counts, forms = self._counts, [form for form in self.coverage.forms if not form.is_class]
        for form in (form for form in self.coverage.forms if form.is_class):
            if wanted := batch * counts[form] // counts.total():
                yield Wish(f"{self._at_least(wanted)} on {form}{self._as_in(form)}", wanted, [form])
        if not forms or self.syllabus.classes or not (half := -(-batch // 2)):
            return
        commonest = max(forms, key=counts.__getitem__)
        rare = [form for form in forms if 0 < 3 * counts[form] <= counts[commonest]]
        if rare and len(rare) <= _FEW:
            text = f"At least {half:,} on {listed(map(str, rare), 'or')}, which are rare beside {commonest}."
            yield Wish(text.replace("which are", "which is") if len(rare) == 1 else text, half, rare)
        elif (wanted := min(half, len(forms) - 1)) > 2:
            yield Wish(
                f"At least {wanted:,} different answers from the forms above.", wanted, forms, counts_traits=True
            )

    def _as_in(self, form: Form) -> str:
        unfit = self._in_drills | self.diagnosis.spare | self.diagnosis.repeats.in_conflict
        rows = {
            use.row for use in self.coverage.uses if use.form == form and use.task in (TYPED_GAP, CHOSEN_GAP)
        } - unfit
        best = min(sorted(rows), key=lambda row: (row in self._worn, len(self.contents[row].inline)), default=None)
        if best is None or len(self.contents[best].gaps) >= PASSAGE_GAPS:
            return "."
        return f", as in {quoted(excerpt(self.contents[best].plain, 90))}"

    def _lacking_task(self, form: Form) -> str:
        """For a form that is only chosen or only typed, in a section that has much of both."""
        tasks = [use.task for use in self.coverage.uses if use.form == form]
        for task, other in ((TYPED_GAP, CHOSEN_GAP), (CHOSEN_GAP, TYPED_GAP)):
            is_usual = task in self._tasks and 4 * self._task_counts[task] >= len(self._staying)
            if is_usual and task not in tasks and tasks.count(other) > 1:
                return task
        return ""

    def _trigger_wishes(self) -> Iterator[Wish]:
        """Never a given form with a given trigger, since the two may not go together."""
        kind, counts = self.coverage.trigger_kind, self.coverage.trigger_counts()
        is_free = kind == "preposition" or (kind == "subject" and "verb" in self.syllabus.classes)
        if not is_free or counts.total() < _ENOUGH_TO_TELL:
            return
        commonest, most = counts.most_common(1)[0]
        rare = sorted(word for word, count in counts.items() if 4 * count <= most)[:_FEW]
        if 3 * most >= counts.total() and (wanted := min(len(rare), self.to_write // 2)):
            where = "the gap after" if kind == "preposition" else "the subject"
            text = (
                f"At least {wanted} with {where} {listed(map(quoted, rare), 'or')}, since {most:,} have “{commonest}”."
            )
            yield Wish(text, wanted, [(Trait.TRIGGER, word) for word in rare])

    def _task_wishes(self) -> Iterator[Wish]:
        for task, count in self._tasks.items():
            yield Wish(f"{self._at_least(count)} in the task type {quoted(task)}.", count, [(Trait.TASK, task)])
        gaps = sorted(len(self.contents[row].gaps) for row in self._staying)
        if gaps and gaps[len(gaps) // 4] >= PASSAGE_GAPS:
            yield Wish(f"All as passages with about {gaps[len(gaps) // 2]} gaps.", self.to_write, [Trait.PASSAGE])

    def _shape_wishes(self) -> Iterator[Wish]:
        found, half = self.lesson.variety, -(-self.to_write // 2)
        if found.length:
            yield Wish(f"At least {half:,} longer or shorter than {found.length}.", half, [Trait.ANOTHER_LENGTH])
        if found.place:
            yield Wish(f"At least {half:,} without the gap {found.place.label}.", half, [Trait.ANOTHER_PLACE])
        keys = Counter(content.gaps[0].answer.lower() for content in self.contents if content.type == "truefalse")
        for usual, other in (("true", "false"), ("false", "true")):
            if keys.total() >= max(_ENOUGH_TO_TELL, len(self.contents) / 2) and keys[usual] >= _MOST * keys.total():
                text = (
                    f"At least {half:,} {other}, since {keys[usual]:,} of its {keys.total():,} statements are {usual}."
                )
                yield Wish(text, half, [(Trait.ANSWER, other)])

    def _used_up(self) -> Iterator[tuple[str, Sequence[Hashable]]]:
        found, forms = self.lesson.variety, self.coverage.forms
        is_firm = self.syllabus.is_whole and all(self._is_established(form, 2) for form in forms)
        if is_firm and len(forms) > 1 and not self.syllabus.classes:
            yield f"Any answer in a gap but {listed(map(str, forms), 'or')}.", [Trait.OUTSIDE_THE_SYLLABUS]
        for drill in found.drills:
            example = quoted(excerpt(self.contents[drill.members[0]].plain, 90))
            yield f"The frame {quoted(drill.frame)}, as in {example}", [(Trait.FRAME, drill.frame)]
        if found.words:
            yield _in_so_many("word", found.words), [(Trait.WORD, word_hash(word.label)) for word in found.words]
        asked = list(dict.fromkeys(text for _, text in self._free_answers))
        if max(5, _MOST * len(self._free_answers)) <= len(asked) <= _LISTED:
            text = f"The answers that it has: {listed(map(quoted, asked))}."
            yield text, [(Trait.ANSWER, answer.lower()) for answer in asked]
        elif overused := self.overused_answers:
            yield _in_so_many("answer", overused), [(Trait.ANSWER, each.label.lower()) for each in overused]


def _in_so_many(noun: str, counts: Sequence[Count]) -> str:
    first, *others = counts
    named = [f"{quoted(first.label)} (in {first.exercises:,} exercises)"]
    named += [f"{quoted(each.label)} ({each.exercises:,})" for each in others]
    return f"The {noun}{'s' * bool(others)} {listed(named)}."


def _sentence(content: Content) -> str:
    plain = content.plain
    if content.definition.sentence == Sentence.ANSWER:
        return plain.gaps[0].answer
    text = " ".join((plain.filled if content.type == "gap" else plain.text).split())
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE].rsplit(" ", 1)[0] + " …"
