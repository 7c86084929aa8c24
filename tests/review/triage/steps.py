"""What an editor does in triage, and what they then see."""

from corpus.models import Exercise
from review.decisions.history import undo
from review.decisions.verdicts import Judgement, judge
from review.triage import families, members, queue

TRAINS = [
    f"Wir fahren morgen früh mit [dem] {vehicle} nach Hamburg."
    for vehicle in ("Zug", "Bus", "Auto", "Taxi", "Schiff", "Fahrrad")
]
OTHERS = [
    "Seit [einem] Jahr wohnen meine Eltern am Meer.",
    "Gehört der rote Schirm vielleicht [deiner] Schwester?",
    "Im Januar [schneit] es in den Bergen oft.",
]


def active(exercises):
    still = set(Exercise.objects.active().values_list("pk", flat=True))
    return [one for one in exercises if one.pk in still]


def waiting(corpus, **filters):
    return queue.entries(queue.pairs(corpus, **filters))


def family_of(exercise, cut=None, **choices):
    return families.preview(exercise.corpus, members.of(exercise.corpus, exercise, cut)[0], **choices)


def resolve(exercise, user, **choices):
    family = family_of(exercise, **choices)
    return families.resolve(exercise.corpus, user, family, family.token)


def holds(plan):
    return {each.loser: each.hold for each in plan.held}


def say(user, a, b, label, **more):
    return judge(a.corpus, user, Judgement(a, b, label, **more))


def take_back(action):
    action.refresh_from_db()
    return undo(action, action.corpus.members.get(user=action.user))
