"""The next batch of a section: its size, and the facts about the section that every part of its brief rests on."""

from collections import Counter
from functools import cached_property

from corpus.content import Content
from similarity.engine.planning.coverage import Form, task_of
from similarity.engine.planning.diagnosis import Condition, Diagnosis
from similarity.engine.planning.lessons import Lesson

# A brief shows this many examples, and so asks for no more task types than that.
EXAMPLES = 3
ENOUGH_TO_TELL = 8
LONGEST_QUOTE = 160
# The share of a section from which a task type is one of its usual ones.
_USUAL = 0.1
# The share from which a word class is the point, and not just what some of its vocabulary happens to be.
_MAIN_CLASS = 0.6


class Batch:
    """The diagnosis names the lesson's exercises by row."""

    def __init__(self, lesson: Lesson, diagnosis: Diagnosis) -> None:
        self.lesson, self.diagnosis, self.size = lesson, diagnosis, diagnosis.to_write
        # A form that only stands in a sentence to be ordered may be there by chance, so advice does not count it.
        self.coverage = lesson.coverage.of_answers()
        self.form_counts = self.coverage.form_counts()
        self.staying = [row for row in range(len(lesson.contents)) if row not in diagnosis.spare]
        self.task_counts = Counter(task_of(lesson.contents[row]) for row in self.staying)
        self.in_drills = {row for drill in lesson.variety.drills for row in drill.members}

    @cached_property
    def tasks(self) -> dict[str, int]:
        """The usual ones in the section's own proportions, rounded down so that the author has some choice."""
        common, size = self.task_counts.most_common(EXAMPLES), len(self.staying)
        usual = {task: count * self.size // size for task, count in common if count >= _USUAL * size}
        return {task: count for task, count in usual.items() if count} or {task: 1 for task, _ in common[:1]}

    @cached_property
    def worn(self) -> set[int]:
        """The rows that are like another or have a word to avoid, and so are poor models for new ones."""
        words = [word.label for word in self.lesson.variety.words]
        rows = {row for row, text in enumerate(self.lesson.tags.texts) if any(word in text for word in words)}
        return rows | self.diagnosis.repeats.involved

    @property
    def is_needed(self) -> bool:
        """Whether anybody is to write: new exercises, or the rewrites that would mend the section."""
        return bool(self.size) or self.diagnosis.condition != Condition.HEALTHY

    @property
    def has_clear_syllabus(self) -> bool:
        """False without one, or where a word class is suggested on few answers, or only on a part of them."""
        enough = max(ENOUGH_TO_TELL, _MAIN_CLASS * len({use.row for use in self.coverage.uses}))
        classes = (form for form in self.coverage.forms if form.is_class and self.lesson.syllabus.is_suggested)
        return bool(self.lesson.syllabus) and all(self.form_counts[form] >= enough for form in classes)

    @property
    def has_firm_syllabus(self) -> bool:
        """Whether it can be taken to be all that the section teaches."""
        return self.lesson.syllabus.is_whole and all(self.is_attested(form, 3) for form in self.coverage.forms)

    def is_attested(self, form: Form, times: int) -> bool:
        """Somebody named the form, or it is the answer this many times."""
        syllabus = self.lesson.syllabus
        return not syllabus.is_suggested or form.text in syllabus.named or self.form_counts[form] >= times

    def at_least(self, count: int) -> str:
        return "All" if count == self.size > 1 else f"At least {count:,}"


def quotation(content: Content) -> str:
    """A question without its answer, and anything long cut between words."""
    text = " ".join((content.plain.text if content.type == "question" else content.plain.inline).split())
    return f"“{text}”" if len(text) <= LONGEST_QUOTE else f"“{text[:LONGEST_QUOTE].rsplit(' ', 1)[0]} …”"
