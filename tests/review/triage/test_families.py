import pytest
from django.urls import reverse

from corpus.content import Content, Gap
from corpus.errors import Refused
from corpus.importing.choices import Choices
from review.decisions import keeps, locks
from review.decisions.holds import Hold
from review.decisions.imports import import_files, read_files
from review.editing import writing
from review.models import Verdict
from review.triage import copies, families, lines, members
from similarity.models import Family
from tests.contents import content
from tests.factories import analyse
from tests.review.triage.steps import TRAINS, active, family_of, holds, resolve, say, take_back, waiting

FEMININE = [f"Wir fahren morgen früh mit [der] {vehicle} nach Hamburg." for vehicle in ("Bahn", "Fähre")]
CHAIN = [
    "Anna kauft heute [den] roten Mantel.",
    "Paul kauft heute [den] roten Mantel.",
    "Paul sucht heute [den] roten Mantel.",
    "Paul sucht morgen [den] roten Mantel.",
    "Paul sucht morgen [den] alten Mantel.",
    "Paul sucht morgen [den] alten Koffer.",
]


def test_a_family_is_one_entry_and_one_action_resolves_it(corpus, editor, six):
    assert [entry.family.size for entry in waiting(corpus)] == [6]
    action = resolve(six[0], editor)
    assert (len(active(six)), waiting(corpus)) == (1, [])
    take_back(action)
    assert (active(six), len(waiting(corpus))) == (six, 1)


def test_the_cluster_at_the_threshold_is_the_stored_family_and_at_zero_the_section(corpus, six):
    assert [one.pk for one in family_of(six[3]).members] == Family.objects.get().members
    assert len(family_of(six[3], cut=0).members) == 9
    assert members.of(corpus, six[3], 1) == ([six[3]], 0)


def test_a_large_cluster_is_shown_from_the_exercise_outwards(corpus, six, monkeypatch):
    monkeypatch.setattr(members, "MAX_TEXTS", 6)
    assert members.of(corpus, six[2], 0) == (six, 3)


def test_the_keeper_is_suggested_with_its_reason(corpus, editor, analysed):
    explained = Content(content(TRAINS[2]).text, (Gap("dem", explanation="mit + Dativ"),), "de")
    a, b, c = analysed([*TRAINS[:2], explained])

    def keepers(**choices):
        return {text.exercise: text.reason for text in family_of(a, **choices).texts if text.reason}

    assert keepers() == {c: "It has more explanations."}
    assert keepers(keep=[a.pk, b.pk]) == {a: "You chose it.", b: "You chose it."}
    locks.lock(corpus, editor, [b], True)
    assert keepers() == {b: "It is locked, so it stays in any case."}


def test_an_unticked_member_stays_and_does_not_come_back_without_any_verdict(corpus, editor, six):
    resolve(six[0], editor, keep=[six[0].pk], out=[six[4].pk])
    assert active(six) == [six[0], six[4]]
    assert waiting(corpus) == []
    analyse(corpus, full=True)
    assert waiting(corpus) == []
    assert len(waiting(corpus, state="kept")) == 1
    assert not Verdict.objects.exists()


def test_protected_members_stay_with_a_keeper_of_their_own_and_show_their_token(corpus, editor, analysed):
    found = analysed([*TRAINS[:3], *FEMININE])
    family = families.preview(corpus, found)
    assert {(each.loser.content.gaps[0].answer, each.keeper.content.gaps[0].answer) for each in family.plan.going} == {
        ("dem", "dem"),
        ("der", "der"),
    }
    assert [(each.a, each.b) for line in lines.lines(corpus, family) for each in line.contrasts] == [("der", "dem")]
    families.resolve(corpus, editor, family, family.token)
    analyse(corpus)
    assert (len(active(found)), waiting(corpus)) == (2, [])


def test_the_ends_of_a_chain_are_not_retired_for_each_other(corpus, analysed):
    corpus.threshold = 0.7
    corpus.save()
    chain = analysed(CHAIN)
    family = families.preview(corpus, chain, keep=[chain[0].pk])
    assert family.weakest_score < 0.7
    assert family.plan.going
    assert all(each.score >= 0.7 for each in family.plan.going)
    assert (chain[-1], chain[0]) not in [(each.loser, each.keeper) for each in family.plan.going]


def test_keeping_them_all_lasts_until_a_rewrite_or_a_later_verdict(corpus, editor, six):
    say(editor, six[2], six[3], "duplicate")
    action = keeps.keep_all(corpus, editor, six)
    assert waiting(corpus) == []
    assert family_of(six[0]).plan.going == []
    assert len(family_of(six[0], again=True).plan.going) == 5

    verdict = say(editor, six[0], six[1], "duplicate")
    assert len(waiting(corpus)) == 1
    take_back(verdict)
    rewrite = writing.rewrite(corpus, editor, six[5], content(TRAINS[0].replace("Zug", "Boot")), six[5].revision_id)
    analyse(corpus)
    assert [six[5] in (entry.pair.a, entry.pair.b) for entry in waiting(corpus)] == [True]
    take_back(rewrite)
    analyse(corpus)
    assert waiting(corpus) == []
    take_back(action)
    assert len(waiting(corpus)) == 1


def test_copies_that_were_kept_are_not_cleared_in_bulk(corpus, editor, analysed):
    a, b = analysed([TRAINS[0]] * 2)
    keeps.keep_all(corpus, editor, [a, b])
    assert holds(copies.preview(corpus)) == {b: Hold.KEPT}


def test_conflicting_keys_come_first_and_outlast_their_family_s_triage(corpus, editor, analysed):
    right, wrong = (TRAINS[0].replace("[dem]", options) for options in ("[dem|den]", "[den|dem]"))
    found = analysed([*TRAINS[1:4], right, wrong])
    keeps.keep_all(corpus, editor, found)
    assert [(entry.pair.kind, entry.family) for entry in waiting(corpus)] == [("conflict", None)]
    keeps.keep_all(corpus, editor, found[3:])
    assert waiting(corpus) == []


def test_what_is_applied_is_what_was_previewed(corpus, editor, six):
    seen = family_of(six[0], keep=[six[0].pk]).token
    say(editor, six[0], six[1], "distinct")
    with pytest.raises(Refused, match="Something changed"):
        families.resolve(corpus, editor, family_of(six[0], keep=[six[0].pk]), seen)
    assert active(six) == six


def test_a_flood_of_copies_is_one_entry_one_line_and_one_action(corpus, editor, client_of):
    rows = "".join(
        f'{{"id": "{n}", "language": "de", "text": "Das ___ gut.", "answers": ["ist"]}}\n' for n in range(5000)
    )
    import_files(corpus, editor, read_files([("flood.jsonl", rows.encode())], Choices()), Choices())
    analyse(corpus)
    (entry,) = waiting(corpus)
    client = client_of(editor)
    page = client.get(reverse("family", args=[corpus.pk, entry.pair.a_id]))
    assert (entry.family.size, len(page.context["lines"])) == (5000, 1)
    assert "Retire 4,999 and keep 1." in page.text
    choice = {"members": page.context["ids"], "token": page.context["family"].token}
    client.post(reverse("resolve-family", args=[corpus.pk, entry.pair.a_id]), choice)
    assert (corpus.exercises.active().count(), waiting(corpus)) == (1, [])


def test_a_third_member_does_not_sweep_up_both_halves_of_a_contrast(editor, analysed):
    was, am, third = analysed(["Ich war stolz auf [dich].", "Ich bin so stolz auf [dich].", "Ich denke an [dich]."])
    family = family_of(third, cut=0.4, keep=[third.pk])
    assert holds(family.plan) == {was: Hold.CONTRAST, am: Hold.CONTRAST}
    assert [line.opposite_number for line in lines.lines(third.corpus, family)] == [2, 1, None]
    say(editor, was, am, "redundant")
    assert Hold.CONTRAST not in holds(family_of(third, cut=0.4, keep=[third.pk]).plan).values()


def test_each_keeper_is_named_before_and_counted_after(corpus, editor, six, client_of):
    keep = [six[1].pk, six[4].pk]
    page = client_of(editor).get(reverse("family", args=[corpus.pk, six[0].pk]), {"keep": keep})
    assert "Keeper, no. 2" in page.text
    assert "Keeper, no. 5" in page.text
    assert resolve(six[0], editor, keep=keep).summary.startswith("Retired 4 exercises in favour of “Wir fahren")
