"""From an over-clustered section to a healthy one: brief, drafts, screening, import and thinning."""

from django.core.management import call_command
from django.urls import reverse

from review.planning import briefs, thinning
from review.screening import accept_drafts, batches
from tests.factories import add_section, analyse

CLUSTERED = [
    *(f"Wir fahren mit [dem] {trip}." for trip in ("Zug nach Ulm", "Bus nach Bern", "Auto nach Prag", "Rad nach Jena")),
    "Oma reist mit [dem] Flugzeug nach Rom.",
    "Kommst du mit [dem] Taxi nach Hause?",
    "Die Klasse will mit [dem] Schiff nach Rügen.",
    "Paul trampt lieber, als mit [dem] Nachtzug nach Wien zu fahren.",
    "Wir fahren mit [dem] Zug nach Ulm.",
    "Nach [der] Arbeit kocht sie gern eine Suppe.",
    "Seit [einem] Jahr wohnen meine Eltern am Meer.",
    "Bei [den] Nachbarn brennt noch Licht.",
]
DRAFTS = """\
Bei [der] Prüfung sind keine Wörterbücher erlaubt.
Nach [den] Ferien beginnt ein neuer Kurs.
Der Rauch kam aus [einem] offenen Fenster.
Seit [der] Operation darf Opa keinen Sport treiben.
Hast du von [den] Kollegen etwas gehört?
Sie arbeitet bei [einem] kleinen Verlag.
Wer spricht heute mit [der] Chefin?
Bitte geh endlich zu [einem] Arzt!
Ich spiele oft mit [den] Kindern Fußball.
"""


def test_the_loop_closes(corpus, editor, client_of):
    section = add_section(corpus, "Dativ", CLUSTERED, target_size=12)[0].section
    analyse(corpus)
    before = briefs.required(corpus, section).need
    assert before.label == "over-clustered"

    batch = batches.screen(corpus, editor, batches.read([("drafts.txt", DRAFTS.encode())], "de"), section.title)
    (report,) = client_of(editor).get(f"/api/corpora/{corpus.pk}/screening/{batch.pk}/wishes/").json()["results"]
    assert len(report["wishes"]) > 5
    assert [wish["text"] for wish in report["wishes"] if not wish["is_met"]] == []
    assert "The drafts meet" in client_of(editor).get(reverse("batch", args=[corpus.pk, batch.pk])).text
    accept_drafts.accept(batch, editor)
    analyse(corpus)

    section.refresh_from_db()
    assert briefs.required(corpus, section).brief.task.startswith("Retire or rewrite")
    proposal = thinning.propose(corpus, section)
    assert len(proposal.going) == before.to_replace
    thinning.apply(corpus, editor, proposal, proposal.token)
    analyse(corpus)
    section.refresh_from_db()
    after = briefs.required(corpus, section)
    assert (after.need.label, after.brief.task) == ("healthy", "Nothing needs writing.")


def test_a_batch_hears_which_wishes_it_misses_and_failed_drafts_do_not_count(corpus, editor, client_of):
    add_section(corpus, "Dativ", CLUSTERED, target_size=12)
    analyse(corpus)
    drafts = f"{CLUSTERED[9]}\nMorgen segelt Tante Ida mit [dem] Boot nach Dänemark."
    batch = batches.screen(corpus, editor, batches.read([("drafts.txt", drafts.encode())], "de"))
    (report,) = client_of(editor).get(f"/api/corpora/{corpus.pk}/screening/{batch.pk}/wishes/").json()["results"]
    enough, frame = report["wishes"][0], next(wish for wish in report["wishes"] if "pattern" in wish["text"])
    assert (report["title"], enough["count"], enough["is_met"]) == ("Dativ", 1, False)
    assert (frame["drafts"], frame["is_met"]) == ([2], False)


def test_the_command_says_which_wishes_are_met(corpus, tmp_path, capsys):
    add_section(corpus, "Dativ", CLUSTERED, target_size=12)
    (tmp_path / "drafts.txt").write_text(DRAFTS.splitlines()[0], "utf-8")
    call_command("screen", tmp_path / "drafts.txt", corpus="Course", language="de")
    printed = capsys.readouterr().out
    assert "The brief for Dativ:\n  not met  " in printed
    assert "\n  met      Avoid: The pattern “mit [dem] … nach”" in printed
