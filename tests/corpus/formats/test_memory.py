"""A large file is held once, as its records."""

import tracemalloc

import pytest

from corpus.formats.reading import ReadOptions, read

ROWS = 20_000
SHAPES = {
    "bank.jsonl": (
        "",
        '{{"id": "e{0}", "section": "Dativ", "text": "Ich fahre mit ___ Zug {0}.", "answers": ["dem"]}}\n',
    ),
    "bank.csv": ("id,section,text,answers\n", "e{0},Dativ,Ich fahre mit ___ Zug {0}.,dem\n"),
}


@pytest.mark.parametrize("name", SHAPES)
def test_reading_takes_under_a_kilobyte_a_row(name, monkeypatch):
    monkeypatch.setattr("corpus.formats.json.reader._BYTES_HELD", 100)
    head, row = SHAPES[name]
    data = (head + "".join(map(row.format, range(ROWS)))).encode()
    read(name, (head + row.format(0) + row.format(1)).encode(), options := ReadOptions("de", encoding="utf-8"))
    tracemalloc.start()
    try:
        count, (_, peak) = len(read(name, data, options).records), tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert count == ROWS and peak < 1000 * ROWS


def test_lines_that_wait_on_disk_are_read_like_the_others(monkeypatch):
    lines = [
        '{"q": "Bees ___ honey.", "a": "make"}',
        '{"q": "Goats',
        "7",
        '{"title": "T", "items": [{"q": "I [am]."}]}',
    ]
    data = "\n".join(lines).encode()
    held = read("bank.jsonl", data, ReadOptions("en"))
    monkeypatch.setattr("corpus.formats.json.reader._BYTES_HELD", 0)
    assert read("bank.jsonl", data, ReadOptions("en")) == held and held.records and len(held.problems) > 1
