import json

import pytest
from django.core.management import CommandError, call_command

from corpus.models import Exercise
from tests.factories import DATIVE, add_section


@pytest.fixture
def reorder(capsys):
    def run(*options):
        call_command("reorder", "--corpus", "Course", "--json", *options)
        return json.loads(capsys.readouterr().out)["sections"]

    return run


def test_it_analyses_first_and_gives_the_same_order_each_time(corpus, reorder):
    exercises = add_section(corpus, "Dativ", DATIVE)
    add_section(corpus, "Leer", [])
    dative, empty = reorder()
    assert reorder("--section", "Dativ") == [dative]
    assert sorted(dative["order"]) == [one.public_id for one in exercises]
    assert dative["after"] < dative["before"]
    assert (empty["order"], empty["before"], empty["after"]) == ([], 0, 0)
    assert list(Exercise.objects.all().in_order()) == exercises


def test_an_applied_order_is_the_next_ones_starting_point(mixed, reorder):
    (applied,) = reorder("--apply")
    assert [one.public_id for one in Exercise.objects.all().in_order()] == applied["order"]
    assert reorder()[0]["before"] == pytest.approx(applied["after"])


def test_an_unknown_section_exits_2_and_names_the_known(mixed, reorder):
    with pytest.raises(CommandError, match="“Gemischt”") as refusal:
        reorder("--section", "Genitiv")
    assert refusal.value.returncode == 2
