from tests.similarity.engine.findings.pairs import findings, outcome

OPENING, CLOSING = "Sehr geehrte Damen und Herren,\n\n", " Vielen Dank im [Voraus].\n\nMit freundlichen Grüßen"
SHARED = "Seit Montag bleibt die Heizung im Wohnzimmer [kalt]."
HEATING = (
    f"{OPENING}ich wohne [seit] drei Jahren in der Gartenstraße. {SHARED} Meine Tochter ist schon krank "
    f"[geworden]. Der Hausmeister hat versprochen, [dass] er einen Techniker schickt. Es kam [niemand].{CLOSING}"
)
PARCEL = (
    f"{OPENING}am zweiten Mai habe ich bei Ihnen einen Drucker [bestellt]. Das Paket sollte nach einer Woche "
    f"[ankommen]. Ihre Hotline konnte mir nicht sagen, [wo] es steckt. Deshalb möchte ich mein Geld [zurück].{CLOSING}"
)


def test_letters_that_share_only_greetings_and_a_form_are_no_finding():
    assert findings(HEATING, PARCEL) == []


def test_a_copy_is_a_duplicate():
    assert outcome(HEATING, PARCEL, HEATING.replace("\n\n", "\n")) == ("duplicate", 1)


def test_a_light_rewrite_is_one_variant_and_not_a_reuse_of_each_sentence():
    rewritten = HEATING.replace("Gartenstraße", "Goetheallee").replace("Tochter", "Mutter").replace("drei", "fünf")
    assert outcome(HEATING, PARCEL, rewritten) == ("variant", 0)


def test_a_sentence_that_two_passages_share_is_a_reuse():
    assert outcome(HEATING, PARCEL.replace("Das Paket", f"{SHARED} Das Paket")) == ("reuse", 0)


def test_a_passage_and_one_of_its_sentences_are_a_reuse():
    assert outcome(HEATING, SHARED) == ("reuse", 0)


def test_a_passage_with_other_gaps_is_one_reuse():
    assert outcome(HEATING, HEATING.replace("[seit] drei", "seit [drei]")) == ("reuse", 0)
