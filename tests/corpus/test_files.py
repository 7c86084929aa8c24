from pathlib import Path

import psutil
import pytest

from corpus.files import drafting


def test_a_draft_is_closed_before_it_is_renamed_as_windows_requires(tmp_path, monkeypatch):
    def replace_unless_open(draft, target):
        assert str(draft) not in {file.path for file in psutil.Process().open_files()}
        return replace(draft, target)

    replace = Path.replace
    monkeypatch.setattr(Path, "replace", replace_unless_open)
    with drafting(tmp_path / "backup") as draft:
        draft.write_text("whole")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["whole"]


def test_a_draft_that_fails_leaves_the_target_alone(tmp_path):
    (tmp_path / "backup").write_text("earlier")
    with pytest.raises(ZeroDivisionError), drafting(tmp_path / "backup") as draft:
        draft.write_text(str(1 / 0))
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]
