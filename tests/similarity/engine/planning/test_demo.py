from collections import defaultdict

from tests.similarity.engine.demo import demo_reading, demo_sections


def test_the_demo_reads_without_a_problem():
    reading = demo_reading()
    assert not reading.problems
    assert len({record.id for record in reading.records}) == len(reading.records) >= 300
    assert {record.level for record in reading.records} == {"A1", "A2", "B1", "B2"}
    assert set(reading.languages) == {"de", "en"}


def test_its_only_copies_are_the_ones_that_its_readme_names():
    ids = defaultdict(list)
    for record in demo_reading().records:
        ids[record.content.digest].append(record.id)
    assert [some for some in ids.values() if len(some) > 1] == [["dat-1", "dat-22", "text-5"], ["art-1", "art-16"]]


def test_it_has_a_long_passage_with_a_dozen_gaps():
    passage = demo_sections()["text"].contents[0]
    assert len(passage.gaps) == 12
    assert 190 <= len(passage.filled.split()) <= 210


def test_it_has_a_family_of_exactly_six():
    assert [len(rows) for rows in demo_sections()["dat"].families] == [11, 8, 6]
