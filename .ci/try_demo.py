"""Runs `dittograph serve --demo` from the environment of this interpreter, with nothing cached, and uses it."""

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, OpenerDirector, ProxyHandler, build_opener


def installed_files() -> dict[Path, int]:
    files = (path for path in Path(sys.prefix).rglob("*") if "__pycache__" not in path.parts and path.is_file())
    return {path: path.stat().st_mtime_ns for path in files}


def visit(browser: OpenerDirector, link: str) -> None:
    """Open the overview, then every page and file that it or the first section links to."""
    overview = browser.open(link)
    pages = overview.read().decode()
    section = re.findall(r'href="(/corpora/\d+/section/\d+/)"', pages)[0]
    pages += browser.open(urljoin(link, section)).read().decode()
    paths = set(re.findall(r'(?:href|src)="(/[^"#?]*)', pages)) | {"/api/docs/", "/api/schema/"}
    assert "/static/plotly/plotly.min.js" in paths, "The section has no chart."
    for path in sorted(paths):
        try:
            assert browser.open(urljoin(link, path)).read()
        except HTTPError as error:
            sys.exit(f"{path}: {error}")
    print(f"Opened {len(paths)} pages and files.")


def wait_for_worker(browser: OpenerDirector, link: str) -> None:
    for _ in range(120):
        try:
            print(json.load(browser.open(urljoin(link, "/health/"))))
            return
        except HTTPError:
            time.sleep(0.5)
    sys.exit("The worker did not start.")


def main() -> None:
    before = installed_files()
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"DITTOGRAPH_DATA_DIR": f"{folder}/data", "DITTOGRAPH_CACHE_DIR": f"{folder}/cache"}
        command = [Path(sys.prefix) / "bin" / "dittograph", "serve", "--demo", "--port", "0"]
        with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True) as server:
            watchdog = threading.Timer(600, server.kill)
            watchdog.start()
            try:
                link = next(line.strip() for line in server.stdout or () if "/sign-in/" in line)
                browser = build_opener(HTTPCookieProcessor(), ProxyHandler({}))
                visit(browser, link)
                wait_for_worker(browser, link)
            finally:
                server.terminate()
                server.wait()
                watchdog.cancel()
    assert server.returncode == 0, f"serve ended with status {server.returncode}."
    assert installed_files() == before, "Something was written inside the installed packages."


if __name__ == "__main__":
    main()
