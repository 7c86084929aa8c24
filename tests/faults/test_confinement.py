"""`serve` on a machine that is short of disk, memory or network."""

import http.client
import io
import os
import resource
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest
import requests
import zstandard

from corpus.formats.limits import MAX_FILE_BYTES, MAX_UNPACKED_BYTES, MEGABYTE
from dittograph.server import THREADS
from tests.faults.sites import at_stage
from tests.faults.working import bank, judge, saved_verdicts
from tests.serving import ROOT, until

pytestmark = pytest.mark.slow

MEMORY_CAP = 1024 * MEGABYTE
# SIOCSIFFLAGS, with the flag for up.
_LOOPBACK_UP = "import fcntl, socket, struct; fcntl.ioctl(socket.socket(), 0x8914, struct.pack('16sH22x', b'lo', 1))"


@pytest.fixture
def confined(request, missing, pipelines):
    """True where a test has mounts of its own and no network but loopback. Elsewhere, it runs the test there."""
    if os.environ.get("DITTOGRAPH_TEST_CONFINED"):
        subprocess.run([sys.executable, "-c", _LOOPBACK_UP], check=True)
        return True
    unshare = ["unshare", "--map-root-user", "--mount", "--net"]
    if sys.platform != "linux" or subprocess.run([*unshare, "true"], check=False).returncode:
        missing("This machine gives no user namespaces.")
    line = [*unshare, sys.executable, "-m", "pytest", "-m", "slow", "--tb=short", request.node.nodeid]
    subprocess.run(line, cwd=ROOT, env=os.environ | {"DITTOGRAPH_TEST_CONFINED": "1"}, check=True)
    return False


def test_with_its_pipelines_installed_it_needs_no_network(confined, new_site):
    if not confined:
        return
    site = new_site().open()
    site.bring_in((ROOT / "corpus/demo/exercises.jsonl").read_bytes())
    assert site.failures() == [] and all(each["maximum"] > 0 for each in site.figures().values())
    assert site.ask("GET", "/pairs/1/2/")["comparison"]["blocks"]["syntax"] > 0
    browser = requests.Session()
    browser.get(site.command("sign_in_link", "--port", site.port).strip())
    assert browser.get(f"{site.url}/static/plotly/plotly.min.js").ok and browser.get(site.url).ok
    assert "Traceback" not in site.log.read_text()


def fill(disk, leaving):
    with (disk / "filler").open("wb", buffering=0) as file:
        with suppress(OSError):
            while True:
                file.write(bytes(MEGABYTE))
        file.truncate(max(0, file.tell() - leaving))


@pytest.mark.parametrize(("job", "leaving"), [("import", 0), ("import", MEGABYTE), ("analysis", 0)])
def test_a_full_disk_is_named_and_work_goes_on_once_there_is_room(confined, new_site, job, leaving):
    if not confined:
        return
    site = new_site()
    disk = Path(site.environment["DITTOGRAPH_DATA_DIR"])
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", disk], check=True)
    try:
        site.open().bring_in(bank(200, "first"), "first.jsonl")
        upload = site.upload(bank(4000, "second"))
        site.ask("POST", f"{upload}apply/", json={})
        reading = "corpus_import WHERE state = 'running' AND step LIKE 'Reading%'"
        until(lambda: site.count(reading if job == "import" else f"similarity_run WHERE {at_stage('tag')}"), pause=0.01)
        fill(disk, leaving)
        until(lambda: "disk is full" in site.log.read_text() or "No space" in site.log.read_text())

        answers = ((number, judge(site, site.reviewers[0], number)) for number in range(2000))
        saved, refusal = next((number, answer) for number, answer in answers if not answer.ok)
        assert refusal.status_code == 507 and "Free some space" in refusal.text
        assert site.ask("GET", "/exercises/")["count"] == (200 if job == "import" else 4200)
        assert {each["result"]["size"] for each in site.ask("GET", "/results/")["results"] if each["result"]} == {40}

        (disk / "filler").unlink()
        site.settle()
        assert all("Free some space" in error for error in site.failures())
        if site.ask("GET", upload)["stage"] != "done":
            site.ask("POST", f"{upload}apply/", json={})
        site.ask("POST", "/runs/", json={})
        site.settle()
        assert sum(each["size"] for each in site.figures().values()) == site.count("corpus_exercise") == 4200
        assert saved_verdicts(site) == list(range(saved))
        assert site.rows("PRAGMA integrity_check") == [("ok",)]
    finally:
        site.close()
        subprocess.run(["umount", "--lazy", disk], check=True)


def archive(member, chunks, **others):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, text in others.items():
            packed.writestr(name, text)
        with packed.open(member, "w") as file:
            file.writelines(chunks)
    return data.getvalue()


def test_oversized_uploads_and_archives_are_refused_under_a_memory_cap(new_site):
    site = new_site().open(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP)))
    blanks = [b" " * MEGABYTE] * (MAX_UNPACKED_BYTES // MEGABYTE + 1)
    packer = zstandard.ZstdCompressor().compressobj()
    files = {
        "bank.xlsx": archive("xl/worksheets/sheet1.xml", blanks, **{"xl/workbook.xml": ""}),
        "bank.h5p": archive("content/content.json", blanks, **{"h5p.json": '{"mainLibrary": "H5P.Blanks"}'}),
        "bank.apkg": archive("collection.anki21b", [*map(packer.compress, 10 * blanks), packer.flush()]),
        "bank.csv": b"\n" * (MAX_FILE_BYTES + 1),
    }
    doors = {"/imports/": "files", "/screening/": "files", "/verdicts/import/": "file"}

    def send(name, door):
        return site.send("POST", door, files={doors[door]: (name, files[name])})

    for name in files:
        for door in doors:
            with ThreadPoolExecutor(THREADS) as pool:
                times = 1 if name == "bank.csv" else THREADS
                for answer in pool.map(send, [name] * times, [door] * times):
                    assert answer.status_code < 500, (name, door, answer.text)
                    assert "limit" in answer.text or door == "/verdicts/import/" and not answer.ok, (name, answer.text)

    # Refused on its headers alone, before any of the body is sent.
    with closing(http.client.HTTPConnection("127.0.0.1", site.port, timeout=60)) as connection:
        connection.request("POST", "/api/corpora/1/imports/", headers={"Content-Length": str(10**10)})
        assert connection.getresponse().status == 413
    assert site.count("corpus_exercise") == 0 and "MemoryError" not in site.log.read_text()
    site.ask("POST", site.upload(bank(40, "small")) + "apply/", json={})
    assert site.count("corpus_exercise") == 40
