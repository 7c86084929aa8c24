import pytest
from django.urls import reverse

from corpus.errors import Refused
from review.decisions.history import undo
from review.decisions.retirements import retire_outright
from review.planning import brief_text, briefs, families, notes
from tests.factories import analyse
from tests.similarity.helpers import rewrite

NOTE = "Genug Verkehrsmittel."


def standing(exercise):
    family = families.of_exercise(exercise)
    return [(each.note.text, each.is_stale) for each in family.notes] if family else []


def withdrawn(section):
    return [note.text for note in families.withdrawn_notes(section, families.of_section(section))]


def test_a_note_outlives_runs_and_shows_with_the_family_and_in_the_brief(corpus, editor, dative, client_of):
    notes.write(corpus, editor, dative[1], NOTE)
    analyse(corpus, full=True)
    assert standing(dative[0]) == [(NOTE, False)]
    assert f"Note: {NOTE}" in brief_text.markdown(briefs.required(corpus, dative[0].section))
    assert NOTE in client_of(editor).get(reverse("family", args=[corpus.pk, dative[2].pk])).text


def test_a_note_turns_stale_when_the_family_grows_until_it_is_saved_again(corpus, editor, dative):
    notes.write(corpus, editor, dative[0], NOTE)
    rewrite(dative[3], "Wir fahren mit [dem] Taxi nach Hamburg.")
    analyse(corpus)
    assert standing(dative[3]) == [(NOTE, True)]
    notes.write(corpus, editor, dative[0], NOTE)
    assert standing(dative[3]) == [(NOTE, False)]


def test_a_note_is_withdrawn_at_once_when_a_member_leaves_and_stays_in_the_history(corpus, editor, dative):
    rewrite(dative[3], "Wir fahren mit [dem] Taxi nach Hamburg.")
    analyse(corpus)
    notes.write(corpus, editor, dative[0], NOTE)
    retiring = retire_outright(corpus, editor, [dative[2]])
    assert (standing(dative[0]), withdrawn(dative[0].section)) == ([], [NOTE])
    analyse(corpus)
    assert (standing(dative[0]), withdrawn(dative[0].section)) == ([], [NOTE])
    assert NOTE in corpus.actions.get(kind="note").summary

    undo(retiring, editor.memberships.get())
    analyse(corpus)
    assert (standing(dative[0]), withdrawn(dative[0].section)) == ([(NOTE, False)], [])


def test_replacing_and_removing_a_note_can_be_undone(corpus, editor, dative):
    notes.write(corpus, editor, dative[0], NOTE)
    assert notes.write(corpus, editor, dative[0], NOTE).pk is None
    undo(notes.write(corpus, editor, dative[0], "Doch nicht."), editor.memberships.get())
    assert standing(dative[0]) == [(NOTE, False)]
    notes.write(corpus, editor, dative[0], "")
    assert standing(dative[0]) == []


def test_a_note_needs_the_family_that_was_shown_and_an_editor(corpus, editor, viewer, dative, client_of):
    with pytest.raises(Refused, match="not in a family"):
        notes.write(corpus, editor, dative[5], NOTE)
    with pytest.raises(Refused, match="has changed"):
        notes.write(corpus, editor, dative[0], NOTE, seen="another")
    url = f"/api/corpora/{corpus.pk}/families/{dative[0].pk}/note/"
    codes = [client_of(user).put(url, {"text": NOTE}, "application/json").status_code for user in (viewer, editor)]
    assert codes == [403, 200]
    listed = client_of(viewer).get(f"/api/corpora/{corpus.pk}/planning/{dative[0].section_id}/families/").json()
    assert listed["results"][0]["notes"][0]["note"]["text"] == NOTE


def test_an_older_page_does_not_overwrite_a_newer_note(corpus, editor, owner, dative):
    seen = families.of_exercise(dative[0]).token
    notes.write(corpus, owner, dative[0], NOTE, seen)
    with pytest.raises(Refused, match="its note has changed"):
        notes.write(corpus, editor, dative[0], "Doch nicht.", seen)
    assert standing(dative[0]) == [(NOTE, False)]
