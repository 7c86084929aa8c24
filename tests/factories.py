"""Quick ways to get a corpus into a known state."""

from corpus.content import Content
from corpus.models import Exercise, Revision, Section
from tests.contents import content

DATIVE = [
    "Wir fahren mit [dem] Zug nach Hamburg.",
    "Wir fahren mit [dem] Bus nach Hamburg.",
    "Wir fahren mit [dem] Auto nach Hamburg.",
    "Nach [der] Arbeit kocht sie gern eine Suppe.",
    "Seit [einem] Jahr wohnen meine Eltern am Meer.",
    "Gehört der rote Schirm vielleicht [deiner] Schwester?",
]


def add_section(corpus, title, lines, language="de", **fields):
    """Store a section without queueing its analysis, and return its exercises in order."""
    section = Section.objects.create(corpus=corpus, title=title, position=corpus.sections.count(), **fields)
    exercises = []
    for position, line in enumerate(lines):
        exercise = Exercise.objects.create(
            corpus=corpus, section=section, position=position, source="bank", source_id=f"{title}-{position + 1}"
        )
        said = line if isinstance(line, Content) else content(line, language)
        exercise.revision = Revision.objects.create(exercise=exercise, **Revision.fields_of(said))
        exercise.save()
        exercises.append(exercise)
    return exercises


def analyse(corpus, full=False):
    from corpus import jobs
    from similarity.runs import queue_run

    run = queue_run(corpus, full=full)
    jobs.execute(run)
    run.refresh_from_db()
    assert run.state == run.State.COMPLETE, run.error
    return run


def find(corpus):
    """Only the run's search for findings, which needs no tags."""
    from unittest.mock import patch

    from similarity.run import analysis

    with (
        patch.object(analysis, "_settle_profile", return_value={}),
        patch("similarity.profiles.target", return_value=None),
    ):
        analyse(corpus, full=True)
