"""Keeps a small database and a backup as this version writes them. Run it for each release, and commit both:

python -m tests.dittograph.releases.make
"""

import gzip
import os
import tempfile
from importlib.metadata import version
from pathlib import Path

import django

REASON = "Only the vehicle differs."


def main(data):
    os.environ.pop("DATABASE_URL", None)
    os.environ.update(DITTOGRAPH_DATA_DIR=data, DJANGO_SETTINGS_MODULE="dittograph.settings", CELERY_BROKER_URL="")
    django.setup()
    from django.db import connection

    from accounts.owner import local_owner
    from corpus import database
    from corpus.models import Corpus
    from dittograph.backup.save import save
    from review.decisions.verdicts import Judgement, judge
    from review.setup.corpus_settings import configure
    from tests.factories import DATIVE, add_section, analyse

    database.prepare()
    corpus = Corpus.start("Course", local_owner().pk)
    a, b, *_ = add_section(corpus, "Dativ", DATIVE)
    analyse(corpus)
    configure(corpus.members.get(), overlap=50)
    judge(corpus, local_owner(), Judgement(a, b, "redundant", reason=REASON))

    stem = Path(__file__).parent / version("dittograph")
    save(Path(f"{stem}.backup"))
    connection.cursor().execute("VACUUM INTO %s", [f"{data}/copy"])
    Path(f"{stem}.sqlite3.gz").write_bytes(gzip.compress(Path(data, "copy").read_bytes(), mtime=0))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(folder)
