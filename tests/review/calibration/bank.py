"""A small bank whose truth is known: two exercises are redundant when they share a frame."""

from corpus.models import Exercise
from review.decisions import verdicts
from review.decisions.history import acting
from review.sample import draws
from tests.factories import add_section, analyse

FRAMES = {
    "Wir fahren mit [dem] {}.": ("Zug nach Hamburg", "Bus zur Schule", "Auto ans Meer", "Rad in die Stadt", "Taxi"),
    "Sie wartet auf [den] {}.": ("Bus", "Arzt im Flur", "nächsten Zug nach Köln", "Briefträger", "Sommer"),
    "Gestern [habe] ich {}.": (
        "gekocht",
        "lange geschlafen",
        "einen Film gesehen",
        "meine Oma besucht",
        "Brot gekauft",
    ),
    "Das Buch liegt auf [dem] {}.": ("Tisch", "Sofa im Wohnzimmer", "alten Schrank", "Boden neben der Tür"),
}
LONERS = [
    "Wir fahren mit [der] Bahn nach Hamburg.",
    "Sie wartet auf [die] Post.",
    "Gestern [bin] ich gelaufen.",
    "Er legt das Buch auf [den] Tisch.",
    "Seit [einem] Jahr wohnen meine Eltern am Meer.",
    "Gehört der rote Schirm vielleicht [deiner] Schwester?",
    "Im Januar [schneit] es in den Bergen oft.",
    "Was [kostet] ein Kilo Äpfel?",
    "Der Laden [schließt] schon um sechs.",
    "Haben Sie die Jacke auch in [Blau]?",
]
FRAME_OF = {frame.format(end): frame for frame, ends in FRAMES.items() for end in ends}
LINES = [*FRAME_OF, *LONERS]


def add_bank(corpus):
    exercises = add_section(corpus, "Grammatik", LINES)
    analyse(corpus)
    return exercises


def true_label(a, b):
    """Of two lines."""
    return "redundant" if FRAME_OF.get(a, a) == FRAME_OF.get(b, b) else "distinct"


def label_sample(corpus, user, count=1000):
    """Returns the action."""
    exercises = Exercise.objects.select_related("revision").in_bulk()
    drawn = [(exercises[a], exercises[b], chance) for a, b, chance in draws.draw(corpus, user, count)]
    judgements = [
        verdicts.Judgement(a, b, true_label(a.content.inline, b.content.inline), origin="sample", chance=chance)
        for a, b, chance in drawn
    ]
    prepared = verdicts.prepare(corpus, user, judgements)
    with acting(corpus, user, "verdict", "Labelled a sample") as edit:
        verdicts.save(edit, prepared)
    return edit.action


def judge(user, a, b, label):
    return verdicts.judge(a.corpus, user, verdicts.Judgement(a, b, label))
