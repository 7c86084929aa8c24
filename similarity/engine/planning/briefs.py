"""The brief for a section's next batch: its task, its wishes and its examples, and how far some drafts meet it."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from corpus.content import Content
from corpus.wording import counted, listed
from similarity.engine.language.tags import Tags
from similarity.engine.planning.batch import Batch
from similarity.engine.planning.coverage import task_of
from similarity.engine.planning.diagnosis import Diagnosis
from similarity.engine.planning.lessons import Lesson
from similarity.engine.planning.to_avoid import overused_answers, to_avoid, used_sentences
from similarity.engine.planning.to_have import to_have
from similarity.engine.planning.wishes import Outcome, Trait, Wish, outcomes

# Examples are chosen among at most so many, spread over the section.
_CANDIDATES = 1000


class Brief:
    """The diagnosis names the lesson's exercises by row."""

    def __init__(self, lesson: Lesson, diagnosis: Diagnosis) -> None:
        self.lesson, self.diagnosis, self.contents, self.syllabus = lesson, diagnosis, lesson.contents, lesson.syllabus
        self._batch = batch = Batch(lesson, diagnosis)
        self.to_have, self.to_avoid = to_have(batch), to_avoid(batch)
        self.used_sentences, self.overused_answers = used_sentences(batch), overused_answers(lesson)

    @property
    def task(self) -> str:
        to_write, spare = self.diagnosis.to_write, len(self.diagnosis.spare)
        new, repeats = counted(to_write, "new exercise"), counted(spare, "repetitive exercise")
        if not spare:
            return f"Write {new}." if to_write else "Nothing needs writing."
        if not to_write:
            return f"Retire or rewrite {repeats}. The section meets its target without {'them' if spare > 1 else 'it'}."
        if to_write > spare:
            return f"Write {new}: {spare:,} to replace what is repetitive, and {to_write - spare:,} more."
        return f"Write {new} in place of {repeats}."

    @property
    def teaches(self) -> str:
        """Empty where the syllabus is not clear."""
        batch, counts, is_firm = self._batch, self._batch.form_counts, self._batch.has_firm_syllabus
        forms = sorted(
            (form for form in batch.coverage.forms if is_firm or counts[form]), key=lambda form: -counts[form]
        )
        if not forms or not batch.has_clear_syllabus:
            return ""
        opening, note = ("It teaches", "the answer in") if is_firm else ("Its answers so far include", "in")
        if counts[forms[0]] == 1 and not is_firm:
            return f"{opening} {listed(map(str, forms))}, once each."
        first = f"{forms[0]} ({note} {counted(counts[forms[0]], 'exercise')})"
        return f"{opening} {listed([first, *(f'{form} ({counts[form]:,})' for form in forms[1:])])}."

    def outcomes(self, drafts: Sequence[Content], tags: Tags) -> list[Outcome]:
        """For the number of drafts, and for each wish."""
        enough = Wish(f"{counted(self._batch.size, 'new exercise')}.", self._batch.size, [Trait.NEW])
        return outcomes([enough, *self.to_have, *self.to_avoid], self.lesson, drafts, tags)

    def examples(self) -> Iterator[int]:
        """The rows that are fit to show, the best first: rather short, like no other, each with a new task or form."""
        batch, forms, in_conflict = self._batch, defaultdict(set), self.diagnosis.repeats.in_conflict
        for use in self.lesson.coverage.uses:
            forms[use.row].add(use.form)
        rows = [row for row in batch.staying if row not in in_conflict]
        rows = rows[:: len(rows) // _CANDIDATES + 1]
        tasks = {row: task_of(self.contents[row]) for row in rows}
        lengths = {row: len(self.contents[row].inline + self.contents[row].context) for row in rows}
        short = sorted(lengths.values())[len(rows) // 3] if rows else 0
        seen: set[Hashable] = set()

        def rank(row: int) -> tuple[int, ...]:
            is_aside = bool(self.syllabus) and not forms[row]
            flaws = (
                row in batch.in_drills,
                tasks[row] not in batch.tasks,
                tasks[row] in seen,
                is_aside,
                row in batch.worn,
            )
            return *flaws, not seen.isdisjoint(forms[row]), abs(lengths[row] - short)

        while rows:
            rows.remove(best := min(rows, key=rank))
            seen.update([tasks[best], *forms[best]])
            yield best
