import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from similarity.engine.arrays import FormatError, distinct, pack, unpack


def test_arrays_come_back_with_their_types_and_shapes():
    arrays = {
        "odd": np.arange(3, dtype=np.uint8),
        "turned": np.arange(6.0).reshape(2, 3).T,
        "empty": np.zeros((0, 4), np.int32),
        "text": np.array(["größer"]),
        "scalar": np.array(7),
    }
    back = unpack(memoryview(pack(**arrays)))
    assert list(back) == list(arrays)
    for name, array in arrays.items():
        np.testing.assert_array_equal(back[name], array, strict=True)


def test_objects_are_never_stored():
    with pytest.raises(TypeError, match="things"):
        pack(things=np.array([{}]))


@pytest.mark.parametrize("spoil", [lambda data: data[:-9], lambda data: data[:4] + b"\x63" + data[5:], lambda _: b""])
def test_damaged_bytes_and_other_versions_say_what_to_do(spoil):
    with pytest.raises(FormatError, match="full analysis"):
        unpack(spoil(pack(scores=np.arange(9.0))))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.integers(0, 5) | st.integers(0, 2**63 - 1), max_size=12))
def test_distinct_equals_numpys_unique(numbers):
    values = np.array(numbers, np.int64)
    for found, expected in zip(distinct(values), np.unique(values, return_inverse=True), strict=True):
        np.testing.assert_array_equal(found, expected)
