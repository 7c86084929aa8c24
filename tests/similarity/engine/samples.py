"""Exercises that several of the engine's tests share."""

from functools import cache
from itertools import product

from tests.contents import content
from tests.similarity.engine.builders import analyse

MIXED = [
    content("Wir fahren mit [dem] Zug.", distractors=["den", "der"]),
    content("Wir fahren mit [dem] Bus.", distractors=["den"]),
    content("Sie spricht mit [der] Ärztin."),
    content("[am] Montag helfe ich dem alt[en] Mann, z.B. im Garten."),
    content("Ich trinke [] Wasser."),
    content("Er sagt: „Das geht's nicht!“ Dann [ist] er nach Hause [gegangen]."),
    content("Der Hund, der dort liegt, gehört [meiner kleinen] Schwester."),
    content("Ich weiß[,] dass du kommst."),
    content("12 - 30 = [-18]"),
    content("[]"),
    content("[Haus]"),
    content("She [has] lived in the U.K. since 2019, hasn't she?", "en"),
    content("I can't find [my] well-worn boots.", "en"),
    content("They [have] lived here for years.", "en"),
    content("Pick the plural.", "en", ["mouses"], answer="mice"),
    content("我[是]学生。", "zh"),
    content("他[是]老师。", "zh"),
    content("मैं रोज़ स्कूल [जाता] हूँ।", "hi"),
]


def errands():
    """360 sentences on a few frames."""
    times = ["Heute", "Morgen", "Am Freitag", "Nach der Arbeit", "Im Sommer"]
    people = ["fahre ich", "fährt Lena", "fahren wir", "fahrt ihr"]
    means = ["mit [dem] Zug", "mit [dem] Rad", "mit [der] Bahn", "ohne [das] Auto", "[mit] dem Bus", "durch [den] Wald"]
    places = ["nach Bonn", "zum Markt", "an die See"]
    return [content(" ".join(parts) + ".") for parts in product(times, people, means, places)]


@cache
def mixed():
    return analyse(MIXED)


@cache
def crowd():
    """The errands, the mixed exercises, and copies of some of them."""
    return analyse(errands() + MIXED + errands()[:6] + errands()[:2])
