from typing import NamedTuple

import pytest

from dittograph.scanner import command


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def scan(capsys):
    return lambda *arguments: Outcome(command.main(list(map(str, arguments))), *capsys.readouterr())
