"""Changes as an editor makes them, and the pairs as they then stand."""

from django.db.models import F

from corpus.models import Exercise, Revision, Section
from review.decisions.pair_states import PairState, with_states
from review.models import Consensus
from similarity.models import Pair
from tests.contents import content

WEATHER = [
    "Heute [regnet] es den ganzen Tag.",
    "Im Januar [schneit] es in den Bergen oft.",
    "Morgen [scheint] hoffentlich wieder die Sonne.",
    "An der Küste [weht] ein kalter Wind.",
    "Wir fahren mit [dem] Zug nach Bremen.",
]
SHOPPING = [
    "Was [kostet] ein Kilo Äpfel?",
    "Ich [bezahle] lieber mit Karte.",
    "Der Laden [schließt] schon um sechs.",
    "Heute [regnet] es den ganzen Abend.",
    "Haben Sie die Jacke auch in [Blau]?",
]


def change(exercise, **values):
    sections = [exercise.section_id, values.get("section_id")]
    Exercise.objects.filter(pk=exercise.pk).update(**values)
    Section.objects.filter(pk__in=sections).update(version=F("version") + 1)
    exercise.refresh_from_db()


def rewrite(exercise, line):
    change(exercise, revision=Revision.objects.create(exercise=exercise, **Revision.fields_of(content(line))))


def retire(exercise):
    change(exercise, state=Exercise.State.RETIRED)


def rule(a, b, label):
    Consensus.objects.create(
        corpus=a.corpus, a=a, b=b, digest_a=a.current.digest, digest_b=b.current.digest, label=label
    )


def stored_pairs():
    return with_states(Pair.objects.published())


def pair(a, b):
    return stored_pairs().get(a=a, b=b)


def waiting():
    return stored_pairs().filter(state__in=(PairState.OPEN, PairState.CONFIRMED)).order_by("-priority", "pk")
