import pytest

from corpus.models import SourceFile
from corpus.places import places


@pytest.mark.parametrize("order", [(1, 2, 12), (12, 2, 1)])
def test_each_exercise_is_found_in_its_row_whatever_their_order(corpus, order):
    rows = [(pk, f'sheet "[{pk}]", row {row}', ("A", row)) for row, pk in enumerate(order, 2)]
    packed = {"packed_rows": SourceFile.pack_rows(rows), "packed_data": SourceFile.pack_data(b"")}
    described = {"options": {}, "columns": [], "size": len(rows), "sample": [], "agreed": []}
    SourceFile.objects.create(corpus=corpus, name="a.xlsx", sources=["a.xlsx"], **described, **packed)
    wanted = {pk: place for pk, place, _ in rows}
    assert places(corpus.pk, dict.fromkeys(order, "a.xlsx")) == wanted
    assert places(corpus.pk, dict.fromkeys([*order, 99], "a.xlsx")) == wanted
