"""A brief's examples, written as a teacher would, and so that screening reads them back as they are."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

import orjson

from corpus.content import Content
from corpus.formats.errors import FormatError
from corpus.formats.json.writer import record_to_dict
from corpus.formats.notation import format_inline, is_editors_notation
from corpus.formats.reading import read
from corpus.formats.records import ReadOptions, Record
from similarity.engine.planning.batch import EXAMPLES

# So many are tried, in case the best cannot be written down simply.
_TRIED = 4 * EXAMPLES


@dataclass(frozen=True)
class Examples:
    contents: list[Content]
    # The header and a row for each. Without a table, each is a line with its answers in square brackets.
    table: list[list[str]] = field(default_factory=list)

    @property
    def rows(self) -> list[list[tuple[str, str]]]:
        """Each cell with its heading."""
        return [list(zip(self.table[0], row, strict=True)) for row in self.table[1:]]

    @property
    def lines(self) -> list[str]:
        if not self.table:
            return list(map(format_inline, self.contents))
        header, *rows = self.table
        return [f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)]

    @property
    def how_to_write(self) -> str:
        if self.table:
            return "Write one exercise a row, in a table or a spreadsheet with these headings."
        text = "".join(self.lines)
        signs = " Each ~ adds a wrong option." * ("~" in text) + " Each | adds another right answer." * ("|" in text)
        return f"Write one exercise a line, with each answer in square brackets.{signs}"


def examples_of(candidates: Iterable[Content]) -> Examples:
    """The first few that can be written in one way."""
    found = Examples([])
    for content in islice(candidates, _TRIED):
        found = _written([*found.contents, content]) or found
        if len(found.contents) == EXAMPLES:
            break
    return found


def as_json(content: Content) -> str:
    """For a generator."""
    fields = record_to_dict(Record(replace(content, extra={})))
    return orjson.dumps({name: value for name, value in fields.items() if value}).decode()


def _written(contents: list[Content]) -> Examples | None:
    """Lines where they need no sign but brackets, or where a passage's options would be far from their gaps."""
    lines, table = Examples(contents), Examples(contents, _table(contents))
    suits_lines = not any(map(is_editors_notation, lines.lines)) or all(len(one.gaps) > 1 for one in contents)
    return next(filter(_reads_back, (lines, table) if suits_lines else (table, lines)), None)


def _table(contents: Sequence[Content]) -> list[list[str]]:
    rows = list(map(_cells, contents))
    header = [name for name in max(rows, key=len) if any(row.get(name) for row in rows)]
    return [header, *([" ".join(row.get(name, "").split()) for name in header] for row in rows)]


def _cells(content: Content) -> dict[str, str]:
    gaps, pieces = content.gaps, " / ".join(content.tokens)
    also_required = gaps[0].alternatives if gaps[0].all_required else ()

    def for_each_gap(lists: Iterable[Sequence[str]]) -> str:
        return "; ".join(map(("; " if len(gaps) == 1 else ", ").join, lists)).strip("; ")

    return {
        "Type": content.type * (content.type != content.inferred_type),
        "Instruction": content.instruction,
        "Context": content.context,
        "Exercise": content.text,
        "Pieces": pieces * (pieces != content.text),
        "Pairs": "; ".join(map(" = ".join, content.pairs)),
        "Answer": "; ".join(gap.answer for gap in gaps),
        **{f"Answer {number}": answer for number, answer in enumerate(also_required, 2)},
        "Accepted too": for_each_gap(gap.alternatives for gap in gaps if not gap.all_required),
        "Wrong options": for_each_gap(gap.distractors for gap in gaps),
        "Media": "; ".join(content.media),
    }


def _reads_back(examples: Examples) -> bool:
    def essence(content: Content) -> tuple[object, ...]:
        return content.type, content.digest, content.tokens, [gap.all_required for gap in content.gaps]

    try:
        options = ReadOptions(language=examples.contents[0].language)
        records = read("drafts.txt", "\n".join(examples.lines).encode(), options).records
    except FormatError:
        return False
    return [essence(each.content) for each in records] == list(map(essence, examples.contents))
