"""A bank with several families, and a reviewer's moves through the API."""

from django.urls import reverse

from corpus.models import Exercise, Revision
from review.decisions.history import acting
from review.decisions.verdicts import Judgement, judge
from tests.contents import content

_FRAMES = {
    "Wir fahren mit [dem] {} nach Hamburg.": ("Zug", "Bus", "Auto", "Rad"),
    "Nach [der] Arbeit kocht sie gern {}.": ("Suppe", "Nudeln", "Reis", "Gemüse"),
    "Seit [einem] Jahr wohnen meine Eltern in {}.": ("Kiel", "Bonn", "Ulm", "Jena"),
    "Gehört der rote {} vielleicht [deiner] Schwester?": ("Schirm", "Mantel", "Koffer", "Schal"),
    "Ich [habe] gestern lange {} gespielt.": ("Tennis", "Schach", "Klavier", "Karten"),
    "Kannst du [mir] bitte das {} geben?": ("Salz", "Brot", "Wasser", "Messer"),
    "Am Sonntag [besuchen] die Kinder ihre {}.": ("Oma", "Tante", "Freunde", "Lehrerin"),
    "Er wartet schon lange [auf] den {}.": ("Brief", "Arzt", "Anruf", "Kellner"),
}
# Eight families of four, with six pairs each.
FAMILIES = [frame.format(word) for frame, words in _FRAMES.items() for word in words]


class Desk:
    def __init__(self, client, corpus):
        self.client, self.corpus = client, corpus

    def url(self, name, *arguments):
        return reverse(name, args=[self.corpus.pk, *arguments])

    def post(self, name, *arguments, **body):
        return self.client.post(self.url(f"api:{name}", *arguments), body, "application/json")

    def get(self, name, **query):
        return self.client.get(self.url(name), query)

    def listed(self, name, **query):
        return self.get(f"api:{name}", **query).json()["results"]

    def deal(self, **body):
        return self.post("deal", **body).json()["turns"]

    def answer(self, turn, label="redundant", **body):
        return self.post("answer-turn", turn["id"], label=label, **body)

    def undo(self, turn):
        return self.client.delete(self.url("api:answer-turn", turn["id"]))

    def finish(self, label="redundant"):
        """Label until nothing is dealt, and return the pairs in order."""
        done = []
        while turns := self.deal():
            for turn in turns:
                assert self.answer(turn, label).status_code == 201
            done += keys(turns)
        return done


def keys(turns):
    return [(turn["a"]["id"], turn["b"]["id"]) for turn in turns]


def say(user, a, b, label, reason="", **fields):
    return judge(a.corpus, user, Judgement(a, b, label, reason, **fields))


def rewrite(exercise, line, user):
    revision = Revision.objects.create(exercise=exercise, **Revision.fields_of(content(line)))
    with acting(exercise.corpus, user, "edit") as edit:
        edit.set(Exercise, [exercise.pk], revision_id=revision.pk)
    exercise.refresh_from_db()
    return edit.action
