from django.urls import reverse

from review.planning import briefing
from tests.factories import add_section, analyse


def test_the_page_the_markdown_and_the_json_name_the_same_things(demo, owner, client_of):
    section = demo.sections.get(title="Präpositionen mit Dativ")
    page, markdown, data = (
        client_of(owner).get(reverse(name, args=[demo.pk, section.pk]))
        for name in ("brief", "brief-markdown", "brief-json")
    )
    brief = data.json()
    assert brief == client_of(owner).get(f"/api/corpora/{demo.pk}/planning/{section.pk}/brief/").json()
    assert brief["plan"]["to_add"] == 16
    assert "mit dem" in brief["frames"][0]["label"]
    for words in (brief["task"], brief["frames"][0]["label"], brief["families"][0]["summary"]):
        assert words in page.text
        assert words in markdown.text


def test_users_text_is_not_markdown(corpus):
    section = add_section(corpus, "*Neu*\n<b>[x](y)", ["Wir fahren mit [dem] *Zug*."] * 3)[0].section
    analyse(corpus)
    markdown = briefing.markdown(briefing.required(corpus, section))
    assert markdown.startswith("# Next batch for \\*Neu\\* \\<b\\>\\[x\\](y)\n")
    assert "mit \\[dem\\] \\*Zug\\*." in markdown


def test_a_section_that_is_not_analysed_has_no_brief_yet(corpus, viewer, client_of):
    section = add_section(corpus, "Neu", ["Das [ist] gut."])[0].section
    response = client_of(viewer).get(f"/api/corpora/{corpus.pk}/planning/{section.pk}/brief/")
    assert (response.status_code, response.json()["detail"]) == (409, "“Neu” is not analysed yet.")


def test_the_markdown_shows_the_form_that_screening_reads(corpus):
    section = add_section(corpus, "Dativ", ["Wir fahren mit [dem] Zug."])[0].section
    analyse(corpus)
    assert "\n\n    Wir fahren mit [dem] Zug.\n" in briefing.markdown(briefing.required(corpus, section))


def test_a_made_up_distractor_is_not_a_form_to_write(corpus):
    lines = ["Ich habe es [gehört|gehorn|gehören].", "Wer hat das [gehört|gehorn|gehören]?"]
    section = add_section(corpus, "Perfekt", [*lines, "Er ist ihr [gefolgt|gehorn|gehören]."])[0].section
    add_section(corpus, "Dativ", ["Die Schuhe gehören [mir]."])
    analyse(corpus)
    assert [each.label for each in briefing.required(corpus, section).found.only_distractors] == ["“gehören”"]
