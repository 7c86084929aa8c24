import csv
import io

import pytest
from django.urls import reverse

from corpus import jobs
from corpus.errors import Refused
from corpus.models import Exercise, Section
from review.decisions.history import undo
from review.decisions.retirements import retire_outright
from review.editing import moves
from review.models import Label
from review.reordering import new_order, proposals
from similarity.models import Result
from tests.contents import content
from tests.factories import DATIVE, add_section, analyse
from tests.similarity.helpers import SHOPPING, WEATHER, rewrite, rule


def present(section):
    return list(Exercise.objects.active().filter(section=section).in_order().values_list("pk", flat=True))


def test_applying_gives_the_promised_figure_and_undo_the_old_order(corpus, editor, mixed):
    section = mixed[0].section
    job = proposals.start(corpus, editor, section)
    order = job.orders.get()
    assert order.before == pytest.approx(Result.objects.get(section=section).closeness)
    assert (order.close_before, order.close_after, present(section)) == (3, 0, order.present)

    action = new_order.apply(job, editor)
    analyse(corpus)
    assert present(section) == order.order
    assert Result.objects.get(section=section).closeness == pytest.approx(order.after)
    assert Section.objects.get().ordered_here
    assert new_order.apply(job, editor).pk is None

    undo(action, editor.memberships.get())
    assert (present(section), Section.objects.get().ordered_here) == (order.present, False)


def test_locked_and_retired_exercises_keep_their_places(corpus, editor, mixed):
    retire_outright(corpus, editor, [mixed[4]])
    Exercise.objects.filter(pk__in=[mixed[1].pk, mixed[8].pk]).update(locked=True)
    analyse(corpus)
    new_order.apply(proposals.start(corpus, editor), editor)
    now = list(Exercise.objects.all().in_order())
    assert now != mixed
    assert [now[place] for place in (1, 4, 8)] == [mixed[place] for place in (1, 4, 8)]


def test_a_section_that_keeps_its_order_is_left_alone(corpus, editor, mixed):
    Section.objects.update(keep_order=True)
    order = proposals.start(corpus, editor).orders.get()
    assert (order.order, order.after, order.moves) == (order.present, order.before, 0)


@pytest.mark.parametrize("gentle", [False, True])
@pytest.mark.parametrize("label", [Label.REDUNDANT, Label.REPEAT])
def test_judged_pairs_end_more_than_five_apart(corpus, editor, mixed, label, gentle):
    rule(mixed[6], mixed[7], label)
    order = proposals.start(corpus, editor, gentle=gentle).orders.get()
    assert abs(order.order.index(mixed[6].pk) - order.order.index(mixed[7].pk)) > 5
    assert order.judged_close == 0


def test_the_gentle_mode_moves_fewer(corpus, editor, mixed):
    gentle, best = (proposals.start(corpus, editor, gentle=gentle).orders.get() for gentle in (True, False))
    assert (gentle.moves, gentle.close_after) == (2, 0)
    assert best.moves > 2


@pytest.mark.parametrize(
    "change",
    [
        lambda mixed: rewrite(mixed[5], "Hilfst du [deinem] Bruder?"),
        lambda mixed: Exercise.objects.filter(pk=mixed[0].pk).update(locked=True),
        lambda mixed: rule(mixed[3], mixed[4], Label.REPEAT),
        lambda mixed: Section.objects.update(keep_order=True),
    ],
    ids=["text", "lock", "verdict", "keep order"],
)
def test_a_proposal_is_refused_after_a_change(corpus, editor, mixed, change):
    job = proposals.start(corpus, editor, mixed[0].section)
    change(mixed)
    with pytest.raises(Refused, match="have changed since"):
        new_order.apply(job, editor)
    assert present(mixed[0].section) == [one.pk for one in mixed]


def test_the_sections_that_did_not_change_can_still_be_applied(corpus, editor, mixed, client_of):
    other = add_section(corpus, "Dativ", DATIVE)[0].section
    analyse(corpus)
    client, url = client_of(editor), f"/api/corpora/{corpus.pk}/reorderings/"
    url += f"{client.post(url, {}, 'application/json').json()['id']}/"
    rewrite(mixed[5], "Hilfst du [deinem] Bruder?")
    assert client.post(f"{url}apply/", {}, "application/json").status_code == 409
    assert (
        client.post(f"{url}apply/", {"skip_stale": True}, "application/json").json()["summary"] == "Reordered “Dativ”"
    )
    orders = client.get(f"{url}orders/").json()["results"]
    assert [each["standing"] for each in orders] == ["stale", "applied"]
    assert orders[1]["order"] == present(other)


def test_a_large_proposal_is_a_job_that_can_be_delivered_twice(corpus, editor, mixed, monkeypatch, client_of):
    monkeypatch.setattr(proposals, "SMALL", 5)
    job = proposals.start(corpus, editor)
    assert proposals.start(corpus, editor) == job
    assert "About to start" in client_of(editor).get(job.get_absolute_url()).text
    with pytest.raises(Refused, match="not finished"):
        new_order.apply(job, editor)
    for _ in range(2):
        corpus.reorderings.update(state="queued")
        assert jobs.execute(job)
    assert (job.state, job.orders.count()) == ("complete", 1)


def test_a_proposal_is_exported_with_each_exercises_old_place(corpus, editor, viewer, mixed, client_of):
    job = proposals.start(corpus, editor)
    url = reverse("export-proposal", args=[corpus.pk, job.pk, "csv"])
    rows = list(csv.DictReader(io.StringIO(client_of(editor).get(url).content.decode("utf-8-sig"))))
    assert [mixed[int(row["was"]) - 1].pk for row in rows] == job.orders.get().order
    assert all(row["id"] == f"Gemischt-{row['was']}" for row in rows)
    assert client_of(viewer).get(url).status_code == 403


def test_an_order_no_longer_counts_as_applied_once_an_exercise_was_moved(corpus, editor, mixed, client_of):
    section = mixed[0].section
    job = proposals.start(corpus, editor, section)
    new_order.apply(job, editor)
    retire_outright(corpus, editor, [mixed[4]])
    assert new_order.standings(job) == {section.pk: "applied"}
    moves.move(corpus, editor, [Exercise.objects.get(pk=present(section)[0])], section, 5)
    assert new_order.standings(job) == {section.pk: "stale"}
    assert "applied and then changed" in client_of(editor).get(job.get_absolute_url()).text


@pytest.mark.parametrize("gentle", [False, True])
def test_exercises_that_share_a_sentence_are_parted(corpus, editor, gentle):
    moved_gap = "Seit einem Jahr wohnen meine Eltern [am] Meer."
    exercises = add_section(corpus, "Gemischt", [*DATIVE[:5], moved_gap, *WEATHER[:4], *SHOPPING[:3]])
    analyse(corpus)
    order = proposals.start(corpus, editor, gentle=gentle).orders.get()
    assert abs(order.order.index(exercises[4].pk) - order.order.index(exercises[5].pk)) > 5
    assert order.shared_before > order.shared_after == 0


def test_a_carried_columns_stages_keep_their_order(corpus, editor):
    lines = [*DATIVE, *WEATHER[:4], *SHOPPING[:3]]
    stages = ["recognise"] * 7 + ["produce"] * 5 + ["recognise"]
    exercises = add_section(
        corpus, "Stufen", [content(line, extra={"stage": one}) for line, one in zip(lines, stages, strict=True)]
    )
    analyse(corpus)
    order = proposals.start(corpus, editor, stages="stage").orders.get()
    stage_of = {one.pk: stage for one, stage in zip(exercises, stages, strict=True)}
    assert [stage_of[pk] for pk in order.order] == ["recognise"] * 8 + ["produce"] * 5
    assert order.stages == ["recognise", "produce"]
    with pytest.raises(Refused, match="No exercise has a column “Stufe”. The corpus has: “stage”"):
        proposals.start(corpus, editor, stages="Stufe")


def test_an_order_that_was_just_applied_is_known_to_stand_without_reading_it(corpus, editor, mixed, monkeypatch):
    job = proposals.start(corpus, editor)
    new_order.apply(job, editor)
    monkeypatch.delattr(new_order, "_moved_since")
    assert list(new_order.standings(job).values()) == ["applied"]
