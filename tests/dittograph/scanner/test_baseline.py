from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import dittograph
from dittograph.scanner import baseline
from tests.dittograph.scanner.banks import CHESS, SEA, SOUP, TRAIN, TRAIN_MOVED, TRAIN_WRONG, bank, records, save

OLD = [TRAIN, TRAIN, TRAIN, SOUP, SOUP, SEA]


@pytest.fixture
def known(scan):
    assert scan(bank("bank.jsonl", *OLD), "--write-baseline", "known.txt").status == 0
    return Path("known.txt")


@pytest.mark.parametrize(
    ("lines", "status"),
    [
        (OLD, 0),
        ([CHESS, *reversed(OLD)], 0),
        (OLD[1:], 0),
        ([*OLD, SOUP], 1),
        ([*OLD, SEA], 1),
        ([*OLD, TRAIN_WRONG], 1),
    ],
)
def test_only_what_is_new_fails_whatever_the_files_and_ids_are_called(scan, known, lines, status):
    assert scan(bank("renamed.jsonl", *lines, prefix="new-", section="Other"), "--baseline", known).status == status


def test_mending_the_options_of_a_known_duplicate_makes_nothing_new(scan, known):
    outcome = scan(bank("bank.jsonl", *OLD, distractors=["das"]), "--baseline", known)
    assert (outcome.status, outcome.out) == (0, "Found nothing new in 6 exercises. The baseline lists 2.\n")


def test_the_file_has_one_sorted_line_a_finding_and_ignores_the_order_of_rows(scan, known):
    scan(bank("other.jsonl", *reversed(OLD), prefix="x"), "--write-baseline", "again.txt")
    _, *lines = known.read_text(encoding="utf-8").splitlines()
    assert known.read_bytes() == Path("again.txt").read_bytes()
    assert len(lines) == 2 and lines == sorted(lines) and any(line.endswith(f"*3  # {TRAIN}") for line in lines)


def test_it_is_read_with_windows_line_ends_and_refused_with_a_merge_conflict(scan, known):
    known.write_bytes(b"\xef\xbb\xbf" + known.read_bytes().replace(b"\n", b"\r\n"))
    assert scan("bank.jsonl", "--baseline", known).status == 0
    save(known, known.read_text(encoding="utf-8") + "<<<<<<< HEAD\n")
    assert "known.txt, line 4" in scan("bank.jsonl", "--baseline", known).err


@settings(max_examples=25, deadline=None, derandomize=True, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.sampled_from([TRAIN, TRAIN_WRONG, TRAIN_MOVED, TRAIN[:-1], SOUP]), min_size=2, max_size=8), st.data()
)
def test_removing_and_moving_rows_never_fails(lines, data):
    Path("known.txt").write_bytes(baseline.write(dittograph.scan(records(*lines)).findings))
    rest = data.draw(st.permutations(lines))[data.draw(st.integers(0, len(lines) - 1)) :]
    assert dittograph.scan(records(*rest), baseline="known.txt").passed
