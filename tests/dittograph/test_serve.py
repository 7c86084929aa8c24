import os
import signal
import socket
from contextlib import contextmanager

import psutil
import pytest
import requests

from tests.dittograph.running import query, run, set_up, start
from tests.serving import DEMO, Server, free_port, until


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def serving(folder, *arguments, **options):
    port = free_port()
    server = start(folder, "serve", "--port", port, *arguments, start_new_session=True, **options)
    try:
        assert "is running" in server.stdout.readline(), server.stderr.read()
        yield server, f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait(30)


def test_the_printed_link_signs_in_once_and_a_killed_worker_comes_back(tmp_path):
    with Server(tmp_path) as server:
        assert requests.get(server.url).url.endswith("/sign-in/?next=/")
        assert "Start with a corpus" in requests.get(server.link).text
        assert requests.get(server.link).status_code == 410
        assert requests.get(server.url, headers={"Host": "example.org"}).status_code == 400

        health = until(lambda: requests.get(f"{server.url}/health/"))
        assert health.json() == {"database": "ok", "broker": "embedded", "worker": "ok"}
        children = psutil.Process(server.process.pid).children
        (worker,) = children()
        worker.kill()
        until(lambda: [child for child in children() if child != worker])


@pytest.mark.parametrize(
    ("send", "number", "status"),
    [(os.killpg, signal.SIGINT, 0), (os.kill, signal.SIGTERM, 0), (os.kill, signal.SIGKILL, -9)],
    ids=["Ctrl-C", "SIGTERM", "SIGKILL"],
)
def test_stopping_leaves_no_process_behind(tmp_path, send, number, status):
    with serving(set_up(tmp_path)) as (server, url):
        until(lambda: requests.get(f"{url}/health/"))
        (worker,) = psutil.Process(server.pid).children()
        send(server.pid, number)
        assert server.wait(30) == status
        until(lambda: has_ended(worker))
        assert [line for line in server.stderr if "/health/" not in line] == []


def test_stopping_in_an_orderly_way_uses_up_none_of_a_jobs_tries(tmp_path):
    def running(table):
        rows = f"SELECT attempts, claim != '' FROM similarity_{table} WHERE state = 'running'"
        return query(tmp_path / "dittograph.sqlite3", rows)

    run(set_up(tmp_path), "import_exercises", DEMO, "--corpus", "Course")
    for send, number in [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)]:
        with serving(tmp_path) as (server, _):
            until(lambda: running("part") == [(1, True)])
            send(server.pid, number)
            assert server.wait(30) == 0
        assert running("run") == [(0, False)]
        assert set(running("part")) <= {(0, False)}


def test_a_port_in_use_says_what_to_do(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use. Choose another with `--port" in run(tmp_path, "serve", "--port", port, status=2)


def test_behind_a_proxy_cookies_are_secure_and_the_log_holds_no_link(tmp_path):
    public = {"DITTOGRAPH_URL": "https://dittograph.example.org"}
    path = run(set_up(tmp_path), "sign_in_link", env=public).strip().removeprefix(public["DITTOGRAPH_URL"])
    with serving(tmp_path, "--no-worker", env=public) as (server, url):
        proxied = {"Host": "dittograph.example.org", "X-Forwarded-For": "203.0.113.9"}
        response = requests.get(url + path, headers=proxied, allow_redirects=False)
        assert response.headers["Location"] == "/" and "max-age" in response.headers["Strict-Transport-Security"]
        assert [cookie.secure for cookie in response.cookies] == [True, True]
        assert requests.get(f"{url}/health/").json()["worker"] == "down"
    printed = "".join(server.communicate())
    assert "203.0.113.9 GET /sign-in/[hidden]/ 302" in printed and "dg_" not in printed
