import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.content import GAP, Content, Gap, spoken
from similarity.engine.language.scored_text import find_lead_ins, prepare
from tests.contents import content


def shown(said, lead_ins=frozenset()):
    prepared = prepare(said, lead_ins)
    text = prepared.text
    for start, stop in reversed(prepared.spans):
        text = f"{text[:start]}[{text[start:stop]}]{text[stop:]}"
    return text


@pytest.mark.parametrize(
    ("written", "scored"),
    [
        ("Die Katze (cat) [schläft] (schlafen) gern.", "Die Katze [schläft] gern."),
        ("Er [ging] (gehen (Prät.)).", "Er [ging]."),
        ("(sein) [bist] du müde?", "[Bist] du müde?"),
        ("[gehen] (wir, gehen)", "[Gehen] (wir, gehen)"),
        ("Er kommt (mit [dem] Bus).", "Er kommt (mit [dem] Bus)."),
        ("(2 + 3) * 4 = [20]", "(2 + 3) * 4 = [20]"),
        ("(3) + 4 = [7]", "(3) + 4 = [7]"),
        ("12. Wir [sind] da.", "Wir [sind] da."),
        ("b) Wir [sind] da.", "Wir [sind] da."),
        ("Q12: Wir [sind] da.", "Wir [sind] da."),
        ("3.5 + 1 = [4.5]", "3.5 + 1 = [4.5]"),
        ("[l'] école est fermée.", "[L']école est fermée."),
        ("J’ [aime] le thé.", "J'[aime] le thé."),
        ("It ['s] late.", "It['s] late."),
        ("The [boys'] room is tidy.", "The [boys'] room is tidy."),
        ("Es regnet. [am] Abend hört es auf.", "Es regnet. [Am] Abend hört es auf."),
        ('Sie ruft: "[komm] her!"', 'Sie ruft: "[Komm] her!"'),
        ("Wir reisen am 3. [oder] 4. Mai, z.B. [mit] dem Zug.", "Wir reisen am 3. [oder] 4. Mai, z.B. [mit] dem Zug."),
        ("mit dem alt[en] Mann", "mit dem alt[en] Mann"),
        ("Ich trinke [–] Wasser.", "Ich trinke []Wasser."),
        ("[] Wasser ist gesund.", "[]Wasser ist gesund."),
        ("Er kommt [] .", "Er kommt[]."),
        ("Er kommt []", "Er kommt[]"),
        ("Ich weiß [es] , sagt er.", "Ich weiß [es], sagt er."),
    ],
)
def test_the_scored_text(written, scored):
    assert shown(content(written)) == scored


def test_a_question_without_a_gap_is_followed_by_its_answer_as_written():
    assert shown(content("Which pronoun is polite?", answer="vous")) == "Which pronoun is polite? [vous]"


def test_a_repeated_opening_is_a_lead_in_with_or_without_item_numbers():
    tasks = ["Ich [bin] müde.", "Du [bist] spät.", "Wir [sind] da."]
    section = [content(f"{number}. Lies genau. Setze ein: {task}") for number, task in enumerate(tasks, 1)]
    assert [shown(one, find_lead_ins(section)) for one in section] == tasks


def test_copies_and_rare_openings_are_no_lead_ins():
    assert not find_lead_ins([content("Es ist kalt. Ich [friere].")] * 9)
    others = [content(f"Ich kaufe [{count}] Äpfel.") for count in range(9)]
    assert not find_lead_ins([content("Er sagt: Ich [gehe]."), content("Er sagt: Du [bleibst]."), *others])


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.tuples(*[st.text("l' ().:1\0\u200b\n-ß", max_size=6)] * 2), min_size=1, max_size=3))
def test_any_text_keeps_its_answers_and_has_only_single_inner_spaces(pieces):
    text = "".join(piece + GAP for piece, _ in pieces) + pieces[0][0]
    prepared = prepare(Content(text, tuple(Gap(answer) for _, answer in pieces)))
    assert prepared.text == " ".join(prepared.text.split())
    assert [answer.casefold() for answer in prepared.answers] == [spoken(answer).casefold() for _, answer in pieces]
