"""A section as the planning engine reads it, with the findings that triage would have."""

from similarity.engine.findings import Bank
from similarity.engine.planning.briefs import Brief
from similarity.engine.planning.diagnosis import diagnose
from similarity.engine.planning.lessons import Lesson
from similarity.engine.planning.repeats import Repeats
from tests.similarity.engine.builders import analyse
from tests.similarity.engine.demo import TARGET, demo_sections

GENDER = [
    "Heute ist [der] Himmel ganz blau.",
    "Wann fährt [der] nächste Zug ab?",
    "Leider schmeckt [der] Kaffee bitter.",
    "Im Hof bellt [der] Hund des Nachbarn.",
    "[Der] Winter war lang und kalt.",
    "Warum tropft [der] Wasserhahn schon wieder?",
    "[Die] Suppe braucht noch etwas Salz.",
    "Um acht öffnet [die] Bäckerei.",
    "Wem gehört [die] rote Jacke?",
    "Plötzlich klingelte [die] Glocke.",
    "Nachts bleibt [die] Haustür verschlossen.",
    "Wie viel kostet [das] Fahrrad?",
    "[Das] Baby schläft endlich.",
    "Draußen wird [das] Wetter besser.",
]


def lesson_of(lines, title="", language="de", written=""):
    section = analyse(lines, language)
    return Lesson(section.contents, section.tags, title, written)


def demo_lesson(prefix, title=""):
    section = demo_sections()[prefix]
    return Lesson(section.contents, section.tags, title)


def brief_of(lesson, target=TARGET):
    repeats = Repeats()
    for finding in Bank(lesson.contents).findings():
        repeats.add(finding.kind, finding.members, finding.retire, finding.likelihood)
    return Brief(lesson, diagnose(len(lesson.contents), target, lesson.variety, repeats))


def texts(wishes):
    return [wish.text for wish in wishes]
