"""Keeps what a release stores after a little of every kind of work. Run it in that checkout, and commit FOLDER:

python -m tests.dittograph.releases.make FOLDER

It acts through the commands and the API alone, as a user of that release does.
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import django

from tests.contents import content


def command(*arguments):
    return subprocess.run([sys.executable, "manage.py", *map(str, arguments)], check=True, capture_output=True).stdout


def exported():
    return command("export_exercises", "--corpus", "Course", "--format", "jsonl")


def work(send):
    """Exercises 1 to 4 are one family, 5 to 8 the next, and so on."""

    def undo(action):
        return send(f"history/{action['id']}/undo/")

    while turns := send("turns/", mode="sample")["turns"]:
        for turn in turns:
            is_family = (turn["a"]["id"] - 1) // 4 == (turn["b"]["id"] - 1) // 4
            send(f"turns/{turn['id']}/verdict/", label="redundant" if is_family else "distinct")
    send("calibration/evidence/", target=0.9)
    send("pairs/1/2/verdicts/", label="redundant", direction="a", reason="Only the vehicle differs.")
    send("settle/1/2/", label="redundant", direction="b")
    for pair, label in (("5/6", "redundant"), ("6/7", "redundant"), ("5/7", "distinct")):
        send(f"pairs/{pair}/verdicts/", label=label)
    send("settle/contradictions/", key=send("settle/contradictions/", "get")["results"][0]["key"])
    undo(undo(send("triage/keep/", members=[9, 10, 11, 12])))
    send("pairs/9/10/verdicts/", label="duplicate")
    send("triage/pairs/13/14/", keep="a")
    undo(send("exercises/move/", exercises=[17], section=1, place=1))
    send("exercises/move/", exercises=[21], section=1, place=2)
    send("exercises/lock/", exercises=[21], locked=True)
    revision = send("exercises/25/", "get")["revision"]["id"]
    send("exercises/25/", text="Am Samstag [besuchen] die Kinder ihre Oma.", revision=revision)
    send("", "patch", overlap=50)


def main(folder, data):
    os.environ.pop("DATABASE_URL", None)
    os.environ.update(DITTOGRAPH_DATA_DIR=str(data), DJANGO_SETTINGS_MODULE="dittograph.settings", CELERY_BROKER_URL="")
    django.setup()
    from django.contrib.auth.models import User
    from django.db import connection
    from django.test import Client

    from tests.review.labelling.banks import FAMILIES

    records = (
        {"id": str(number), "section": "Gemischt", "text": said.text, "answers": [said.gaps[0].answer]}
        for number, said in enumerate(map(content, FAMILIES), 1)
    )
    (data / "bank.jsonl").write_text("\n".join(map(json.dumps, records)))
    command("import_exercises", data / "bank.jsonl", "--corpus", "Course", "--language", "de")
    command("analyze", "--corpus", "Course")
    folder.mkdir()
    (folder / "imported.jsonl").write_bytes(exported())
    client = Client(SERVER_NAME="127.0.0.1")
    client.force_login(User.objects.get())

    def send(path, method="post", **body):
        answer = getattr(client, method)(f"/api/corpora/1/{path}", body, content_type="application/json")
        assert answer.status_code < 300, (path, answer.text)
        return answer.json()

    work(send)
    client.logout()
    command("analyze", "--corpus", "Course")
    (folder / "exercises.jsonl").write_bytes(exported())
    command("export_labels", "--corpus", "Course", "--output", folder / "labels.csv")
    command("backup", folder / "course.backup")
    connection.cursor().execute("VACUUM INTO %s", [str(data / "copy")])
    (folder / "dittograph.sqlite3.gz").write_bytes(gzip.compress((data / "copy").read_bytes(), mtime=0))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
