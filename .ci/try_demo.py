"""Uses the Dittograph that is installed for this interpreter, with nothing cached: its files, a scan and the demo."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
import threading
import time
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, OpenerDirector, ProxyHandler, build_opener

CHECKOUT = Path(__file__).parent.parent
PACKAGES = Path(sysconfig.get_path("purelib"))
COMMAND = Path(sysconfig.get_path("scripts"), "dittograph")
# Of a checkout's folders, these are not installed.
NOT_SHIPPED = (".", "benchmarks/", "docs/", "tests/")


def installed_files() -> dict[Path, int]:
    files = (path for path in Path(sys.prefix).rglob("*") if "__pycache__" not in path.parts and path.is_file())
    return {path: path.stat().st_mtime_ns for path in files}


def check_files() -> None:
    """A template, model or sample that is left out of the package would be missed only on the day that it is needed."""
    names = subprocess.check_output(["git", "ls-tree", "-rz", "--name-only", "HEAD"], cwd=CHECKOUT, encoding="utf-8")
    shipped = [name for name in names.split("\0") if "/" in name and not name.startswith(NOT_SHIPPED)]
    lacking = [name for name in shipped if not (PACKAGES / name).is_file()]
    assert shipped and not lacking, f"Not installed: {lacking}"
    print(f"All {len(shipped)} files are installed.")


def scan(folder: Path, environment: dict[str, str]) -> None:
    line = [COMMAND, "scan", PACKAGES / "corpus/demo/exercises.jsonl", "--html", "report.html"]
    done = subprocess.run(line, cwd=folder, env=environment, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 1 and "duplicate: " in done.stdout, done.stderr
    assert "Dittograph report</title>" in (folder / "report.html").read_text(encoding="utf-8")
    assert [path.name for path in folder.iterdir()] == ["report.html"], "A scan stored something."
    print(done.stdout.splitlines()[-1])


def visit(browser: OpenerDirector, link: str) -> None:
    """Follow the links from the overview, to one page or file of each kind."""
    waiting, opened = [link, "/api/docs/", "/api/schema/"], set()
    for path in waiting:
        if (kind := re.sub(r"/\d+(?=/)", "/N", path)) in opened:
            continue
        opened.add(kind)
        try:
            response = browser.open(urljoin(link, path))
        except HTTPError as error:
            sys.exit(f"{path}: {error}")
        assert (body := response.read()), f"{path} is empty."
        if response.headers.get_content_type() == "text/html":
            # Links with a query are left out, since most only filter their page.
            waiting += re.findall(r'(?:href|src)="(/static/[^"?]+|/[^"#?]*(?=["#]))', body.decode())
    assert {"/static/plotly/plotly.min.js", "/corpora/N/section/N/"} <= opened, sorted(opened)
    print(f"Opened {len(opened)} pages and files.")


def wait_for_worker(browser: OpenerDirector, link: str) -> None:
    for _ in range(120):
        try:
            print(json.load(browser.open(urljoin(link, "/health/"))))
            return
        except HTTPError:
            time.sleep(0.5)
    sys.exit("The worker did not start.")


def main() -> None:
    check_files()
    before = installed_files()
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"DITTOGRAPH_DATA_DIR": f"{folder}/data", "DITTOGRAPH_CACHE_DIR": f"{folder}/cache"}
        scan(Path(folder), environment)
        command = [COMMAND, "serve", "--demo", "--port", "0"]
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
