import gc

from corpus.bulk import among, collector_paused, reserve_ids, update_column
from corpus.models import Section


def test_reserved_ids_are_past_every_id_ever_used(corpus):
    gone = Section.objects.create(corpus=corpus, title="Dativ").pk
    Section.everything.all().delete()
    reserved = list(reserve_ids(Section, 3))
    assert len(set(reserved)) == 3 and min(reserved) > gone


def test_a_column_of_any_kind_is_set_by_id(corpus):
    one, other = (Section.objects.create(corpus=corpus, title=title, target_size=9) for title in ("Dativ", "Genitiv"))
    for column, value in {"title": "Wem? {'x'}", "target_size": None, "position": 70_000, "keep_order": True}.items():
        update_column(Section, column, {one.pk: value})
        assert list(
            Section.objects.filter(pk__in=[one.pk, other.pk]).order_by("pk").values_list(column, flat=True)
        ) == [
            value,
            getattr(other, column),
        ]


def test_more_ids_than_a_query_has_variables_can_be_looked_for(corpus):
    section = Section.objects.create(corpus=corpus, title="Dativ")
    assert Section.objects.get(pk__in=among(range(section.pk, section.pk + 300_000))) == section
    assert not Section.objects.filter(pk__in=among([])).exists()


def test_the_collector_runs_again_only_after_the_outermost_pause():
    with collector_paused():
        with collector_paused():
            pass
        assert not gc.isenabled()
    assert gc.isenabled()
