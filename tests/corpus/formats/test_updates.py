"""Whatever is done to a file's exercises, the file that comes back says just that."""

import io
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.content import Content, Gap, with_gaps
from corpus.formats.edits.layout import Entry
from corpus.formats.edits.splices import HTML, spliced, text_of
from corpus.formats.edits.texts import Original
from corpus.formats.gift.edits import new_block
from corpus.formats.reading import read
from corpus.formats.records import ReadOptions, Record
from corpus.formats.updates import update
from corpus.formats.writing import write

RECORDS = [
    Record(Content(f"Am {day} fahren wir mit ___ Zug.", (Gap("dem", (), ("den", "der")),), "de"), day, "Dativ")
    for day in ("Montag", "Dienstag", "Mittwoch", "Freitag")
]
FILES = {
    **{f"bank.{format}": write(format, RECORDS) for format in ("jsonl", "csv", "xlsx")},
    "bank.xml": write("moodle", RECORDS),
    "bank.gift": "\n\n".join(["$CATEGORY: Dativ", *map(new_block, RECORDS)]).encode(),
}

words = st.sampled_from(
    ["mit", "Zug", "früh", "3 < 5", "R&D", "a=b", "#1", "ja;nein", '"so"', "l'été", "50%", "駅", "x~y"]
)
phrases = st.lists(words, min_size=1, max_size=3).map(" ".join)
edits = st.none() | st.tuples(phrases, phrases, st.lists(words | st.just("den"), min_size=2, max_size=4, unique=True))


@pytest.mark.parametrize("name", FILES)
@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.tuples(st.integers(0, 3), edits), min_size=1, unique_by=lambda fate: fate[0]))
def test_retiring_reordering_and_editing_all_arrive_in_the_file(name, fates):
    original = Original(name, lambda: io.BytesIO(FILES[name]), ReadOptions("de"))
    records, entries = original.reading.records, []
    for index, edit in fates:
        content = records[index].content
        if edit:
            before, after, (answer, *wrong) = edit
            content = replace(
                content, text=with_gaps([f"{before} ", f" {after}."]), gaps=(Gap(answer, (), tuple(wrong)),)
            )
        entries.append(Entry(records[index], replace(records[index], content=content)))
    retired = [record for index, record in enumerate(records) if index not in dict(fates)]
    wanted = [(each.now.id, each.now.content.digest) for each in entries]

    result = update(original.reading.family, original, [entries], retired)
    assert [(each.id, each.content.digest) for each in read(name, result.data, original.options).records] == wanted
    assert not result.flaws


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.tuples(words, st.sampled_from(["{}", "<b>{}</b>", '{}<img src="a.png">'])), min_size=1), phrases)
def test_a_splice_reads_as_the_new_text_and_keeps_every_tag(parts, new):
    raw = "&nbsp;".join(frame.format(HTML.encode(word)) for word, frame in parts)
    changed = spliced(raw, text_of(raw, HTML), new, HTML)
    assert text_of(changed, HTML) == new
    assert all(changed.count(tag) == raw.count(tag) for tag in ("<b>", "</b>", "<img"))
