import orjson
import pytest
from django.core.management import call_command

from review.decisions import opinions
from review.decisions.history import undo
from review.models import Verdict
from review.sample.judged import judged_under
from similarity import profiles
from tests.contents import content
from tests.factories import DATIVE, analyse
from tests.review.labelling.banks import keys, rewrite, say
from tests.similarity.helpers import stored_pairs


def test_a_rewritten_text_shows_its_change_and_is_confirmed(corpus, dative, reviewer, editor, desk_of):
    a, b = dative[:2]
    say(reviewer, a, b, "redundant", "Gleicher Rahmen", direction="b")
    rewrite(b, "Wir fahren mit [dem] Bus nach Bremen.", editor)
    desk = desk_of(reviewer)
    (card,) = desk.client.post(desk.url("deal"), {"mode": "stale"}).json()["cards"]
    assert all(f'<span class="differs">{town}' in card["html"].replace("> ", ">") for town in ("Hamburg", "Bremen"))
    desk.client.post(desk.url("answer-turn", card["turn"]), card["earlier"])
    confirmed = Verdict.objects.latest("id")
    assert (confirmed.origin, confirmed.direction, confirmed.reason) == ("stale", "b", "Gleicher Rahmen")
    assert [verdict["status"] for verdict in desk.listed("labels")] == ["current", "replaced"]
    assert desk.listed("stale") == []


def test_editors_get_the_stale_verdicts_of_others_and_an_undone_edit_revives_them(
    dative, reviewer, second, editor, desk_of
):
    say(reviewer, *dative[:2], "distinct")
    edit = rewrite(dative[0], "Er dankt [dem] Fahrer.", editor)
    assert [len(desk_of(user).listed("stale")) for user in (reviewer, second, editor)] == [1, 0, 1]
    undo(edit, editor.memberships.get())
    assert desk_of(reviewer).listed("stale") == []


@pytest.mark.parametrize("event", ["analyse", "import", "level"])
def test_a_rejection_does_not_come_back(corpus, reviewer, desk_of, tmp_path, event):
    def load(lines, level):
        rows = (
            {"section": "Dativ", "level": level, "text": said.text, "answers": [said.gaps[0].answer]}
            for said in map(content, lines)
        )
        (tmp_path / "bank.jsonl").write_bytes(b"\n".join(map(orjson.dumps, rows)))
        call_command("import_exercises", tmp_path / "bank.jsonl", corpus=corpus.name, language="de")
        analyse(corpus, full=True)

    load(DATIVE, "A1")
    desk = desk_of(reviewer)
    turn, *others = desk.deal()
    desk.answer(turn, "distinct")
    if event == "analyse":
        analyse(corpus, full=True)
    else:
        load(*((DATIVE[::-1], "A1") if event == "import" else (DATIVE, "B1")))
    assert corpus.sections.get().level == ("B1" if event == "level" else "A1")
    assert set(keys(desk.deal())) == set(keys(others))
    assert stored_pairs().get(a=turn["a"]["id"], b=turn["b"]["id"]).state == "spared"
    assert (opinions.given(corpus).get().is_stale, desk.listed("stale")) == (False, [])


def test_a_sampled_pair_still_counts_as_drawn_once_it_is_confirmed(corpus, dative, reviewer, editor, desk_of):
    say(reviewer, *dative[:2], "redundant", origin="sample", chance=0.25)
    rewrite(dative[1], "Wir fahren mit [dem] Bus nach Bremen.", editor)
    desk = desk_of(reviewer)
    desk.answer(*desk.deal(mode="stale"))
    assert [chance for chance, *_ in judged_under(corpus, profiles.active(corpus)).firsts] == [0.25]
