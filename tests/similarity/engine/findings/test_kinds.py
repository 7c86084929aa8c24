import unicodedata

import pytest

from similarity.engine.findings import Bank
from tests.contents import content
from tests.similarity.engine.findings.pairs import as_content, findings, outcome, question

BUS = "Wir fahren mit [dem] Bus nach Bonn."
PAIRS = (("der Hund", "dog"), ("die Katze", "cat"), ("das Pferd", "horse"), ("die Kuh", "cow"), ("der Esel", "donkey"))


def matching(pairs):
    return content("Match the words.", answer="", pairs=tuple(pairs))


def order(prompt, sentence):
    return content(prompt, answer=sentence, tokens=tuple(sentence.split()))


def card(front, back):
    return content(front, answer=back, type="translation")


def correction(faulty, right):
    return content(faulty, answer=right, type="correction")


def problem(story, answer):
    return question(f"Mia had {story} How many marbles does she have in her bag now?", answer)


RETIRED = {
    "a copy": (BUS, BUS),
    "lost punctuation": ("Ms. Lee's report is [due] on Friday.", "Ms Lees report is [due] on Friday"),
    "markup": ("It's [her] bag.", "<b>It&#39;s</b>&nbsp;[her] bag."),
    "Unicode forms": ("Wir [müssen] früh los.", unicodedata.normalize("NFD", "Wir [müssen] früh los.")),
    "an item number": (BUS, f"12. {BUS}"),
    "a lead-in": (BUS, f'Setze "der" in den Dativ: {BUS}'),
    "other wrong options": ("Wir fahren mit [dem|den] Bus.", "Wir fahren mit [dem|der|das] Bus."),
    "a capital that only opens the sentence": ("[am] Montag habe ich frei.", "[Am] Montag habe ich frei."),
    "words for nothing": ("Ich trinke [] Wasser.", "Ich trinke [-] Wasser."),
    "a question's options": (
        question("Who wrote Emma?", "Austen", "Eliot"),
        question("who wrote Emma", "austen", "Poe"),
    ),
    "tatweel": ("تسكن جدتي [في] قرية صغيرة.", "تسكـن جدتـي [في] قريـة صغيـرة."),
    "furigana": ("毎朝[パン]を食べます。", "毎朝(まいあさ)[パン]を食べます。"),
    "shuffled pairs": (matching(PAIRS), matching(reversed(PAIRS))),
    "tokens in another order": (
        order("Bus / der / kommt", "Der Bus kommt."),
        order("kommt / der / Bus", "Der Bus kommt"),
    ),
}
FOUND_BUT_KEPT = {
    "chosen and typed": ("Wir fahren mit [dem|den] Bus.", "Wir fahren mit [dem] Bus."),
    "a hint on one": ("Was hast du [gemacht]? (machen)", "Was hast du [gemacht]?"),
    "two lead-ins": ("Present simple: They [put] it there.", "Past simple: They [put] it there."),
    "two instructions": tuple(content("They [put] it there.", instruction=each) for each in ("Past", "Present")),
    "two passages": tuple(content(BUS, context=each) for each in ("Ein Ausflug.", "Der Schulweg.")),
    "two pictures": tuple(content("Das ist [ein] Tier.", media=(each,)) for each in ("dog.png", "cat.png")),
    "sie and Sie": ("Haben Sie [keine] Zeit?", "Haben sie [keine] Zeit?"),
    "Arabic vowels in the answer": ("ذَهَبَ الوَلَدُ [إِلَى] البَيْتِ.", "ذهب الولد [إلى] البيت."),
    "Hebrew points in the answer": ("הַיֶּלֶד [אוֹכֵל] לֶחֶם.", "הילד [אוכל] לחם."),
    "stress in the answer": ("Мы живём в [ста́ром] до́ме.", "Мы живем в [старом] доме."),
    "other vowels in the text": ("كَتَبَ الدَّرْس [في] البيت.", "كُتِبَ الدَّرْس [في] البيت."),
    "half-width kana in the answer": ("毎朝７時に[パン]を食べます。", "毎朝7時に[ﾊﾟﾝ]を食べます｡"),
}
CONFLICTS = {
    "another ending": (BUS, "Wir fahren mit [den] Bus nach Bonn."),
    "a misspelt key": ("Did you [receive] my parcel?", "Did you [recieve] my parcel?"),
    "swapped options": ("Er [hatte|hätte] Zeit.", "Er [hätte|hatte] Zeit."),
    "a question": (question("Who wrote Emma?", "Austen", "Eliot"), question("Who wrote Emma?", "Eliot", "Poe")),
    "a statement": (question("Mozart was a painter.", "true"), question("Mozart was a painter", "False")),
}
VARIANTS = {
    "a swapped word": ("Der Arzt sagt, ich [soll] viel Tee trinken.", "Der Arzt sagt, ich [soll] viel Wasser trinken."),
    "a typo": ("Ms. Lee's report is [due] on Friday.", "Ms. Lee's report is [due] on Fridday."),
    "a typo in the answer": ("Did you [receive|retire] my parcel?", "Did you [recieve|retire] my parcel?"),
    "a compound": ("Lies den [Mietvertrag] bitte genau durch.", "Lies den [Vertrag] genau durch."),
    "hatte and hätte": ("Er sagt, er hatte [keine] Zeit.", "Er sagt, er hätte [keine] Zeit."),
    "form and from": ("Take the form [to] the office.", "Take the from [to] the office."),
    "15 and 51": ("The train leaves [from] platform 15 today.", "The train leaves [from] platform 51 today."),
    "another year": ("1918: the war [ended] at last.", "1945: the war [ended] at last."),
    "a Russian negation": ("Я еду на работу [на] автобусе.", "Я не еду на работу [на] автобусе."),
    "a Turkish negation": ("Her gün okula [otobüsle] gidiyorum.", "Her gün okula [otobüsle] gitmiyorum."),
    "the future": (BUS, "Wir werden mit [dem] Bus nach Bonn fahren."),
    "kanji and kana": ("あに[は]せんせいです。", "あに[は]先生です。"),
    "a reworded question": (
        question("Which artery is the biggest?", "aorta"),
        question("What is the largest artery in the body?", "aorta"),
    ),
    "a question with a typo": (
        question("What is the capital of Peru?", "Lima"),
        question("Waht is the capital of Peru?", "Lima"),
    ),
    "a statement with a typo": (
        question("Spiders have six legs.", "false"),
        question("Spidres have six legs.", "false"),
    ),
    "other numbers": (problem("12 marbles and lost 5.", "7"), problem("30 marbles and lost 8.", "22")),
    "all pairs but one": (matching(PAIRS), matching([*PAIRS[:4], ("das Schaf", "sheep")])),
}
REUSES = {
    "a moved gap": ("[Ich] bin hier.", "Ich [bin] hier."),
    "nearly the same sentence": ("Steck das Kabel in die [Steckdose].", "Steck bitte das [Kabel] in die Steckdose."),
    "two hints": tuple(content("They [put] the books there.", hint=each) for each in ("present simple", "past simple")),
    "two hints in brackets": ("I [read] (read, present) the paper.", "I [read] (read, past) the paper."),
    "a question turned round": (
        question("Which planet is named after the Roman god of war?", "Mars"),
        question("Whom is the planet Mars named after?", "The Roman god of war"),
    ),
    "an answer that is the sentence": (BUS, content("Was ist richtig?", answer="Wir fahren mit dem Bus nach Bonn.")),
    "a quotation": (BUS, content("Welcher Fall steht in „Wir fahren mit dem Bus nach Bonn“?", answer="Dativ")),
    "a reversed card": (card("Der Hund schläft.", "The dog sleeps."), card("The dog sleeps.", "Der Hund schläft.")),
    "one pair": (matching(PAIRS[:3]), matching([PAIRS[0], *PAIRS[3:]])),
    "two faults in one sentence": (
        correction("Er gehen heim.", "Er geht heim."),
        correction("Er geht Heim.", "Er geht heim."),
    ),
}
PRACTICE = {
    "one form again": ("Das Auto steht vor [dem] Haus.", "Der Ball liegt unter [dem] Sofa."),
    "bare prompts": ("Lehrer → [der]", "Sommer → [der]"),
    "bare prompts behind a lead-in": (
        "Choose the right article: [der] Lehrer",
        "Choose the right article: [der] Sommer",
    ),
    "one answer": ("[By] hiring an agent, she sold the house.", "[By] the end of May, the roof was mended."),
    "a contrast": ("Ich sehe [den] Hund.", "Ich helfe [dem] Hund."),
    "another person": ("Ich [habe] keine Geschwister.", "Er [hat] keine Geschwister."),
    "another sum": ("12 + 30 = [42]", "12 - 30 = [-18]"),
    "another sum with one result": ("2 + 3 = [5]", "4 + 1 = [5]"),
    "another hint for another form": ("Ich [gehe] (Präsens) heim.", "Ich [ging] (Präteritum) heim."),
    "a stock stem": (question("Pick the plural.", "mice", "mouses"), question("Pick the plural.", "geese", "gooses")),
    "all of these": (
        question("Which is a mammal?", "All of these", "Bat", "Whale"),
        question("Which is a bird?", "All of these", "Owl", "Wren"),
    ),
    "two dialogues": tuple(
        question("Where are they?", *options, context=dialogue)
        for dialogue, options in (("A: Two tickets.", ("station", "bank")), ("A: My account.", ("bank", "station")))
    ),
    "another underlined word": (
        content("<u>母</u>と父", "ja", answer="はは"),
        content("母と<u>父</u>", "ja", answer="ちち"),
    ),
    "the best of other options": (
        question("Which of these is the highest mountain?", "K2", "Etna"),
        question("Which of these is the highest mountain?", "Everest", "K2"),
    ),
    "another subject": (question("What is the symbol for iron?", "Fe"), question("What is the symbol for neon?", "Ne")),
    "another calculation": (problem("12 marbles and lost 5.", "7"), problem("12 marbles and won 5.", "17")),
    "another language": (content("El hotel [está] cerca.", "es"), content("El hotel [está] cerca.", "gl")),
}


@pytest.mark.parametrize(
    ("pair", "expected"),
    [
        pytest.param(pair, expected, id=f"{expected[0] or 'nothing'} {expected[1]}: {name}")
        for cases, expected in (
            (RETIRED, ("duplicate", 1)),
            (FOUND_BUT_KEPT, ("duplicate", 0)),
            (CONFLICTS, ("conflict", 0)),
            (VARIANTS, ("variant", 0)),
            (REUSES, ("reuse", 0)),
            (PRACTICE, ("", 0)),
        )
        for name, pair in cases.items()
    ],
)
def test_a_bank_a_pair_and_a_draft_get_the_same_answer(pair, expected):
    first, second = map(as_content, pair)
    assert outcome(first, second) == outcome(second, first) == expected
    link = Bank([first, second]).relate(0, 1)
    assert (link.kind if link else "") == expected[0]
    assert " ".join(link.kind for link in Bank([first]).matches(second)) == expected[0]


def test_unrelated_statements_with_one_answer_are_no_finding():
    statements = [
        *("Mozart was a painter.", "Spiders have six legs.", "The Nile flows through Peru.", "Bats are birds."),
        *("Gold is a gas.", "Oslo is in Spain.", "The sun orbits the moon.", "A week has nine days."),
        *("Whales lay eggs.", "Ice is warmer than steam.", "Rome was built in a day.", "Owls are fish."),
    ]
    assert findings(*(question(text, "False", "True") for text in statements)) == []


def test_one_sentence_behind_four_tasks_is_one_finding():
    [finding] = findings(
        "Wir fahren mit [dem] Bus.",
        "Wir fahren [mit] dem Bus.",
        correction("Wir fahren mit den Bus.", "Wir fahren mit dem Bus."),
        order("Bus / dem / mit / wir / fahren", "Wir fahren mit dem Bus."),
        sections=["Dativ"] * 4,
    )
    assert (finding.kind, finding.members) == ("reuse", (0, 1, 2, 3))
    assert "used 4 times in this section" in finding.reason


def test_the_ends_of_a_chain_share_no_finding():
    found = findings(
        "Anna fährt heute mit [dem] Zug nach Berlin.",
        "Anna fährt heute mit [dem] Zug nach Hamburg.",
        "Anna fährt heute mit [dem] Fahrrad nach Hamburg.",
        "Anna fährt morgen mit [dem] Fahrrad nach Hamburg.",
        "Anna kommt morgen mit [dem] Fahrrad nach Hamburg.",
        "Peter kommt morgen mit [dem] Fahrrad nach Hamburg.",
    )
    assert found
    assert not any({0, 5} <= set(finding.members) for finding in found)


def test_an_instruction_that_opens_many_exercises_hides_no_duplicate_and_makes_no_variant():
    lines = [
        "Das Auto steht vor [dem] Haus.",
        "Ich helfe [dem] Kind.",
        "Es liegt auf [dem] Sofa.",
        "Gib es [dem] Mann.",
        BUS,
    ]
    [finding] = findings(*(f"Setze den richtigen Artikel in die Lücke ein. {line}" for line in lines), BUS)
    assert (finding.kind, set(finding.members)) == ("duplicate", {4, 5})


def test_one_sentence_behind_two_common_openings_is_not_retired():
    tasks = (
        "They [put] it there.",
        "I [cut] the bread.",
        "We [shut] the door.",
        "You [hit] a ball.",
        "They [let] us in.",
    )
    found = findings(*(f"{opening} {task}" for opening in ("It was last week.", "It is every day.") for task in tasks))
    assert [(finding.kind, finding.retire) for finding in found] == [("reuse", {})] * 5


def test_a_section_is_a_cue_to_the_form_of_a_verb():
    pair = "Ich [gehe] (gehen) heim.", "Ich [ging] (gehen) heim."
    assert outcome(*pair, sections=["Präsens", "Präteritum"]) == ("", 0)
    assert outcome(*pair, sections=["Präsens", "Präsens"]) == ("conflict", 0)
    assert outcome(*CONFLICTS["another ending"], sections=["Dativ", "Test"]) == ("conflict", 0)
    assert outcome("Ich bin [der] Chef.", "Ich bin [dein] Chef.", sections=["Artikel", "Pronomen"]) == ("", 0)


def test_a_conflict_names_its_keys():
    assert "“dem” and “den”" in findings(*CONFLICTS["another ending"])[0].reason


def test_a_duplicate_names_what_differs():
    assert (
        findings("[いつ]いきますか。", "[いつ] いきますか。")[0].reason == "The same exercise again, apart from spaces."
    )


def test_a_conflict_is_not_lost_among_many_copies():
    found = findings(*[BUS] * 200, CONFLICTS["another ending"][1], sections=[*range(200), 199])
    assert [finding.kind for finding in found] == ["conflict", "duplicate"]
    assert 200 in found[0].members


def test_against_another_bank_only_what_joins_the_two_is_found():
    bank, delivery = [BUS, BUS, "[Ich] bin hier."], [BUS, "Ich [bin] hier.", "Es [regnet] oft.", "Es [regnet] oft."]
    duplicate, reuse = findings(*bank, *delivery, between=len(bank))
    assert (duplicate.members, duplicate.retire, reuse.members) == ((0, 1, 3), {3: 0}, (2, 4))


def test_a_draft_is_checked_against_those_that_were_added():
    bank, (first, second) = Bank([content(BUS)]), map(content, VARIANTS["a swapped word"])
    assert bank.matches(second) == []
    bank.add(first)
    assert [(link.a, link.kind) for link in bank.matches(second)] == [(1, "variant")]
    assert [(link.a, link.kind) for link in bank.matches(first)] == [(1, "duplicate")]
