"""Small files to import, and ways to see what a corpus holds afterwards."""

import io
import json
from dataclasses import replace

import xlsxwriter

from corpus.exporting.changes import changes
from corpus.exporting.exports import export, losses_of
from corpus.importing.choices import Choices
from corpus.models import Corpus, Exercise, Revision
from review.decisions.history import acting
from review.decisions.imports import import_files, preview, read_files
from tests.contents import content

DATIVE = [
    "Wir fahren mit [dem] Zug nach Hamburg.",
    "Nach [der] Arbeit kocht sie gern eine Suppe.",
    "Seit [einem] Jahr wohnen meine Eltern am Meer.",
    "Gehört der rote Schirm vielleicht [deiner] Schwester?",
]
MODALS = [
    "Hier [darf] man abends nicht laut Musik hören.",
    "Ihr [müsst] morgen sehr früh aufstehen.",
    "Mein Bruder [kann] ausgezeichnet Schach spielen.",
    "[Willst] du noch ein Stück Kuchen?",
]
NEW = "Das Paket kommt von [meinem] Onkel aus Wien."


def rows(lines, ids=True, **shared):
    """Native records that count from 1."""
    made = []
    for number, said in enumerate(map(content, lines), 1):
        row = {"text": said.text, "answers": [gap.answer for gap in said.gaps], "language": "de", **shared}
        if any(gap.distractors for gap in said.gaps):
            row["distractors"] = [gap.distractors for gap in said.gaps]
        made.append(row | {"id": str(number)} if ids else row)
    return made


def reworded(row, line):
    return row | rows([line], ids=False)[0]


def jsonl(records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def workbook(**sheets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        for name, lines in sheets.items():
            sheet = book.add_worksheet(name)
            for number, cells in enumerate(lines):
                sheet.write_row(number, 0, cells)
    return data.getvalue()


class Bank:
    """A corpus as its owner uses it."""

    def __init__(self, corpus, user):
        self.corpus, self.user = corpus, user

    def read(self, files, choices):
        saved = [(name, data if isinstance(data, bytes) else jsonl(data)) for name, data in files]
        return read_files(saved, choices, into=self.corpus)

    def load(self, data, name="bank.jsonl", **choices):
        return self.load_all([(name, data)], **choices)

    def load_all(self, files, **choices):
        choices = Choices(**choices)
        return import_files(self.corpus, self.user, self.read(files, choices), choices)

    def preview(self, data, name="bank.jsonl", **choices):
        choices = Choices(**choices)
        return preview(self.corpus, self.read([(name, data)], choices), choices)

    def export(self, format="jsonl", section=None):
        with export(self.corpus, format, section).file as file:
            return file.read()

    def losses(self, format):
        return "\n".join(map(str, losses_of(self.corpus, format)))

    @property
    def active(self):
        return list(Exercise.objects.active().filter(corpus=self.corpus).in_order())

    @property
    def changes(self):
        return changes(self.corpus)

    @property
    def lines(self):
        return [exercise.content.inline for exercise in self.active]

    @property
    def sections(self):
        found = {section.title: [] for section in self.corpus.sections.all()}
        for exercise in self.active:
            found[exercise.section.title].append(exercise.content.inline)
        return found

    def find(self, line):
        return next(each for each in Exercise.objects.filter(corpus=self.corpus) if each.content.inline == line)

    def change(self, item, **values):
        with acting(self.corpus, self.user, "edit", "Changed") as edit:
            edit.set(type(item), [item.pk], **values)

    def another(self):
        return Bank(Corpus.start("Other", self.user.pk), self.user)

    def edit(self, line, new_line):
        said = content(new_line)
        self.revise(line, text=said.text, gaps=said.gaps)

    def revise(self, exercise, **changes):
        exercise = self.find(exercise) if isinstance(exercise, str) else exercise
        fields = Revision.fields_of(replace(exercise.content, **changes))
        self.change(exercise, revision_id=Revision.objects.create(exercise=exercise, **fields).pk)

    def retire(self, line, keeper=None):
        self.change(self.find(line), state="retired", kept_instead_id=keeper and self.find(keeper).pk)

    def reorder(self, lines):
        for position, line in enumerate(lines):
            self.change(self.find(line), position=position)

    def write(self, line):
        """Add an exercise here, at the end of the first section."""
        exercise = Exercise.objects.create(corpus=self.corpus, section=self.corpus.sections.first(), position=1000)
        exercise.revision = Revision.objects.create(exercise=exercise, **Revision.fields_of(content(line)))
        exercise.save()
        return exercise
