"""What an editor does in triage, and what they then see."""

from corpus.models import Exercise, Member
from review.decisions import queue
from review.decisions.history import undo
from review.decisions.verdicts import Judgement, judge
from review.editing import edits
from review.triage import previews
from tests.contents import content

TRAINS = [
    f"Wir fahren morgen früh mit [dem] {vehicle} nach Hamburg."
    for vehicle in ("Zug", "Bus", "Auto", "Taxi", "Schiff", "Fahrrad")
]
CAKES = ["Am Sonntag [backt] Oma einen großen Kuchen.", "Am Sonntag [backt] Oma einen kleinen Kuchen."]
CONFLICT = ["Der Schlüssel liegt unter [der|die] Matte.", "Der Schlüssel liegt unter [die|der] Matte."]
REUSE = ["Meine Schwester [wohnt] seit Mai in Leipzig.", "Meine Schwester wohnt [seit] Mai in Leipzig."]
OTHERS = [
    "Seit [einem] Jahr wohnen meine Eltern am Meer.",
    "Gehört der rote Schirm vielleicht [deiner] Schwester?",
    "Im Januar [schneit] es in den Bergen oft.",
]


def active(exercises):
    still = set(Exercise.objects.active().values_list("pk", flat=True))
    return [one for one in exercises if one.pk in still]


def waiting(corpus, **filters):
    """Each waiting entry as its kind and its exercises."""
    entries = list(queue.waiting(corpus, **filters))
    members = queue.exercises_of(corpus, entries)
    return [(entry.kind, members[entry.pk]) for entry in entries]


def kinds(corpus, **filters):
    return [kind for kind, _ in waiting(corpus, **filters)]


def progress(corpus):
    return {each.tier.name: (each.waiting, each.done) for each in queue.tallies(queue.entries(corpus)) if each.total}


def preview(corpus, user, only=None, **filters):
    """Of the first entry that waits."""
    member = Member.objects.get(corpus=corpus, user=user)
    return previews.preview(member, queue.waiting(corpus, **filters).first(), only and only.pk)


def decide(corpus, user, only=None, keep_all=False, retire=None, **filters):
    """With no choice, as Enter does."""
    shown = preview(corpus, user, only, **filters)
    return previews.decide(user, shown, shown.token, keep_all, retire and retire.pk)


def going(plan):
    return {each.loser: each.keeper for each in plan.going}


def holds(plan):
    return {each.loser: each.hold for each in plan.held}


def say(user, a, b, label, **more):
    return judge(a.corpus, user, Judgement(a, b, label, **more))


def rewrite(user, exercise, line, **fields):
    exercise.refresh_from_db()
    return edits.rewrite(exercise.corpus, user, exercise, content(line, **fields), exercise.revision_id)


def take_back(action):
    action.refresh_from_db()
    return undo(action, action.corpus.members.get(user=action.user))
