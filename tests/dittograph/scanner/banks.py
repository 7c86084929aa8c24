import json
from pathlib import Path

TRAIN = "Wir fahren mit [dem] Zug nach Hamburg."
TRAIN_WRONG = "Wir fahren mit [den] Zug nach Hamburg."
TRAIN_MOVED = "Wir fahren [mit] dem Zug nach Hamburg."
SOUP = "Nach [der] Arbeit kocht sie gern eine Suppe."
SEA = "Seit [einem] Jahr wohnen meine Eltern am Meer."
CHESS = "Mein Bruder [kann] ausgezeichnet Schach spielen."


def records(*lines, **shared):
    return [{"text": line, "language": "de", **shared} for line in lines]


def save(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def bank(name, *lines, prefix="", **shared):
    """JSON Lines whose ids count from 1."""
    rows = [{"id": f"{prefix}{number}", **row} for number, row in enumerate(records(*lines, **shared), 1)]
    return save(name, "".join(json.dumps(row) + "\n" for row in rows))


def found(outcome):
    return [(each["finding"], each["exercises"], each["retire"]) for each in json.loads(outcome.out)["findings"]]
