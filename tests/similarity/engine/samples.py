"""Exercises that several of the engine's tests share."""

from functools import cache
from itertools import product

from .builders import analyse, exercise

MIXED = [
    exercise("Wir fahren mit [dem] Zug.", distractors=["den", "der"]),
    exercise("Wir fahren mit [dem] Bus.", distractors=["den"]),
    exercise("Sie spricht mit [der] Ärztin."),
    exercise("[am] Montag helfe ich dem alt[en] Mann, z.B. im Garten."),
    exercise("Ich trinke [] Wasser."),
    exercise("Er sagt: „Das geht's nicht!“ Dann [ist] er nach Hause [gegangen]."),
    exercise("Der Hund, der dort liegt, gehört [meiner kleinen] Schwester."),
    exercise("Ich weiß[,] dass du kommst."),
    exercise("12 - 30 = [-18]"),
    exercise("[]"),
    exercise("[Haus]"),
    exercise("She [has] lived in the U.K. since 2019, hasn't she?", "en"),
    exercise("I can't find [my] well-worn boots.", "en"),
    exercise("They [have] lived here for years.", "en"),
    exercise("Pick the plural.", "en", ["mouses"], answer="mice"),
    exercise("我[是]学生。", "zh"),
    exercise("他[是]老师。", "zh"),
    exercise("मैं रोज़ स्कूल [जाता] हूँ।", "hi"),
]


def errands():
    """360 sentences on a few frames."""
    times = ["Heute", "Morgen", "Am Freitag", "Nach der Arbeit", "Im Sommer"]
    people = ["fahre ich", "fährt Lena", "fahren wir", "fahrt ihr"]
    means = ["mit [dem] Zug", "mit [dem] Rad", "mit [der] Bahn", "ohne [das] Auto", "[mit] dem Bus", "durch [den] Wald"]
    places = ["nach Bonn", "zum Markt", "an die See"]
    return [exercise(" ".join(parts) + ".") for parts in product(times, people, means, places)]


@cache
def mixed():
    return analyse(MIXED)


@cache
def crowd():
    """The errands, the mixed exercises, and copies of some of them."""
    return analyse(errands() + MIXED + errands()[:6] + errands()[:2])
