from dataclasses import replace

from hypothesis import given, seed, settings
from hypothesis import strategies as st

from corpus.content import Gap
from similarity.engine.findings import Bank, why_sounder
from tests.contents import content
from tests.similarity.engine.findings.pairs import findings, outcome

BUS = "Wir fahren mit [dem] Bus nach Bonn."


def test_the_keeper_is_the_sounder_exercise():
    bare, whole = content("Wir fahren mit [dem] Bus nach Bonn"), content(BUS)
    explained = replace(bare, gaps=(Gap("dem", explanation="Nach mit steht der Dativ."),))
    assert findings(bare, whole)[0].retire == {0: 1}
    assert findings(bare, whole, explained)[0].retire == {1: 2, 0: 2}
    assert why_sounder(explained, whole) == "It has more explanations."


def test_each_section_and_kind_of_task_keeps_one():
    chosen = "Wir fahren mit [dem|den] Bus nach Bonn."
    [finding] = findings(BUS, BUS, chosen, chosen, BUS, BUS, sections="aaaabb")
    assert finding.retire == {1: 0, 3: 2, 5: 4}
    assert "One section has it more than once. As for the rest, they stand in different sections" in finding.reason


def test_a_protected_column_keeps_both():
    pair = [content(BUS, extra={"stage": stage}) for stage in ("practice", "test")]
    assert outcome(*pair) == ("duplicate", 1)
    assert outcome(*pair, protected_columns=["stage"]) == ("duplicate", 0)


def test_one_without_an_instruction_does_not_stand_in_for_two_that_differ():
    plain = replace(content("They [put] it there."), gaps=(Gap("put", explanation="It never changes."),))
    told = [content("They [put] it there.", instruction=tense) for tense in ("Past", "Present")]
    assert len(findings(plain, *told)[0].retire) == 1


def test_a_flood_of_copies_is_one_finding():
    [finding] = findings(*["Das [ist] gut."] * 5000)
    assert (len(finding.members), set(finding.retire.values()), len(finding.retire)) == (5000, {0}, 4999)


# What makes an exercise what it is, and then what does not.
_ESSENCE = st.tuples(
    st.sampled_from(["Wir fahren", "Wir fuhren", "Wir fahren nicht", "Wir werden fahren"]),
    st.sampled_from(["dem", "den"]),
    st.sampled_from(["", "|das"]),
    st.sampled_from(["", " (Dativ)", " (Akkusativ)"]),
    st.sampled_from("ab"),
)
_DRESS = st.tuples(st.sampled_from(["", "3. ", "Ergänze den Satz: "]), st.sampled_from(["", ".", "!"]))
_BANKS = st.lists(st.tuples(_ESSENCE, _DRESS), max_size=14)


def _bank(rows):
    lines = [f"{lead}{verb} mit [{key}{wrong}] Bus{stop}{hint}" for (verb, key, wrong, hint, _), (lead, stop) in rows]
    return Bank(list(map(content, lines)), [essence[-1] for essence, _ in rows])


@seed(13)
@settings(max_examples=80, deadline=None)
@given(_BANKS)
def test_exactly_the_spare_duplicates_go_each_for_one_that_stays_in_its_section(rows):
    going = {place: keeper for finding in _bank(rows).findings() for place, keeper in finding.retire.items()}
    assert all(rows[place][0] == rows[keeper][0] and keeper not in going for place, keeper in going.items())
    assert len(rows) - len(going) == len({essence for essence, _ in rows})


@seed(13)
@settings(max_examples=40, deadline=None)
@given(_BANKS, st.randoms())
def test_the_order_of_rows_changes_no_fingerprint(rows, random):
    before = sorted(finding.fingerprint for finding in _bank(rows).findings())
    random.shuffle(rows)
    assert sorted(finding.fingerprint for finding in _bank(rows).findings()) == before


@seed(13)
@settings(max_examples=100, deadline=None)
@given(st.lists(st.text("ab 1.:()\"'<>&-\n„。学かü\u0301", max_size=25), min_size=2, max_size=4))
def test_any_text_is_a_duplicate_of_itself(pieces):
    exercise = content("[x]".join(pieces))
    asked = content("".join(pieces), answer=pieces[0])
    found = Bank([exercise, asked, exercise, asked]).findings()
    assert {place: keeper for each in found for place, keeper in each.retire.items()} == {2: 0, 3: 1}
