"""What people bring to a site, and do there, while things go wrong."""

import itertools
import json
import random
import threading
import time
from contextlib import contextmanager

import requests

from tests.review.transfer.banks import jsonl, rows

SECTION_SIZE = 40
_PARTS = (
    "Heute|Morgen|Am Montag|Im Winter|Nach dem Essen|Manchmal|Jeden Abend|Um acht Uhr|Bald|Trotzdem|Leider|Oft",
    "fährt|geht|läuft|reist|wandert|spaziert|kommt|eilt|radelt|fliegt",
    "meine Tante|der Lehrer|das Kind|unsere Ärztin|ein Tourist|sein Bruder|die Nachbarin|der Koch|Lena|Opa",
    "mit [dem] Hund|ohne [den] Schirm|mit [einer] Freundin|trotz [des] Regens|für [die] Firma|seit [einem] Jahr",
    "zum Bahnhof|in die Stadt|ans Meer|nach Wien|durch den Wald|zur Schule|über die Brücke|ins Büro|nach Hause",
)


def bank(size, name):
    """A file of different sentences, in sections of equal size."""
    sentences = [" ".join(words) + "." for words in itertools.product(*(part.split("|") for part in _PARTS))]
    return jsonl(
        row | {"id": f"{name}-{number}", "section": f"{name} {number // SECTION_SIZE}"}
        for number, row in enumerate(rows(random.Random(name).sample(sentences, size)))
    )


def judge(site, token, number):
    """A verdict on two of the first 200 exercises, which its reason tells from every other."""
    a, b = random.Random(number).sample(range(1, 201), 2)
    verdict = {"label": ("redundant", "distinct")[number % 2], "reason": str(number)}
    return site.send("POST", f"/pairs/{a}/{b}/verdicts/", token, json=verdict)


def saved_verdicts(site):
    return sorted(int(reason) for (reason,) in site.rows("SELECT reason FROM review_verdict"))


class Bystander:
    """Saves verdicts and looks at the results all the while. A verdict that gets no answer is sent again."""

    def __init__(self, site):
        self.site, self.stop = site, threading.Event()
        self.acknowledged, self.statuses, self.totals, self.sizes = [], set(), set(), set()

    def work(self):
        while not self.stop.is_set():
            try:
                self._judge_and_look()
            except requests.RequestException:
                self.statuses.add("no answer")
            time.sleep(0.2)

    def _judge_and_look(self):
        site, number = self.site, len(self.acknowledged)
        if saved := judge(site, site.reviewers[0], number):
            self.acknowledged.append(number)
        if listed := site.send("GET", "/exercises/?page_size=1"):
            self.totals.add(listed.json()["count"])
        if results := site.send("GET", "/results/?page_size=1000"):
            shown = filter(None, (each["result"] for each in json.loads(results.content)["results"]))
            self.sizes.update((each["size"], sum(each["nearest_buckets"])) for each in shown)
        self.statuses.update(response.status_code for response in (saved, listed, results))


@contextmanager
def watched(site):
    bystander = Bystander(site)
    thread = threading.Thread(target=bystander.work)
    thread.start()
    try:
        yield bystander
    finally:
        bystander.stop.set()
        thread.join()
