"""Every language on offer, with its real pipeline. They are 2 GB in all, so only `make languages` runs most of them."""

import pytest

from similarity.engine.language.exercise_tags import tag
from similarity.engine.language.pipelines import PIPELINES, Sources, why_untagged
from tests.contents import content

EVERY = Sources(allowed=tuple(pipeline.name for pipeline in PIPELINES.values()))
# A sentence whose gap is a noun, then one with the language's own abbreviations.
SENTENCES = {
    "ca": ("El meu [germà] viu en una casa petita.", "El Sr. Puig viu a l'av. Diagonal, núm. 5, p. ex. [aquí]."),
    "da": ("Min [bror] bor i et lille hus.", "Hun køber bl.a. æbler, f.eks. kl. 8 [om] morgenen."),
    "de": ("Mein [Bruder] wohnt in einem kleinen Haus.", "Dr. Weber kommt z. B. am 3. Mai, d.h. [zu] spät."),
    "el": ("Ο [αδελφός] μου μένει σε ένα μικρό σπίτι.", "Ο κ. Νίκος έρχεται π.χ. στις 8 π.μ. [με] το τρένο."),
    "en": ("My [brother] lives in a small house.", "Mr. Lee can't go to the U.S., e.g. [at] 8 a.m."),
    "es": ("Mi [hermano] vive en una casa pequeña.", "¿La Sra. Díaz vive en EE. UU. [desde] 2019, p. ej.?"),
    "fi": ("Minun [veljeni] asuu pienessä talossa.", "Hän tulee esim. klo 8 EU:n [kokoukseen] jne."),
    "fr": ("Mon [frère] habite dans une petite maison.", "M. Roy va-t-il à [l'] école aujourd'hui, c.-à-d. à 8 h ?"),
    "hr": ("Moj [brat] živi u maloj kući.", "Dr. Horvat dolazi npr. 3. svibnja, tj. [u] petak."),
    "it": ("Mio [fratello] vive in una piccola casa.", "Il sig. Rossi va [all'] ufficio alle 8, ecc."),
    "ja": ("私の[学校]は小さいです。", "田中さんはＪＲで、えーと、8時に[行き]ます！"),
    "ko": ("우리 [학교가] 작습니다.", "김 씨는 KTX로 오전 8시에 [갑니다]… (예: 서울)"),
    "lt": ("Mano [brolis] gyvena mažame name.", "Jis atvyks, pvz., 8 val., t. y. [ryte]."),
    "mk": ("Мојот [брат] живее во мала куќа.", "Д-р Петров доаѓа на пр. [во] 8 ч. итн."),
    "nb": ("Min [bror] bor i et lite hus.", "Hun kjøper bl.a. epler, f.eks. kl. 8 [om] morgenen."),
    "nl": ("Mijn [broer] woont in een klein huis.", "Dhr. Smit komt bijv. 's ochtends, d.w.z. [om] 8 uur."),
    "pl": ("Mój [brat] mieszka w małym domu.", "Dr Nowak mieszka m.in. przy ul. Długiej, np. [w] maju."),
    "pt": ("O meu [irmão] mora numa casa pequena.", "O Sr. Silva dá-lho, p. ex., [às] 8 h nos E.U.A."),
    "ro": ("Am un [frate] într-o casă mică.", "Dl. Pop locuiește pe str. Mare nr. 5, [într-] o casă."),
    "ru": ("Мой [брат] живёт в маленьком доме.", "А. С. Пушкин жил в XIX в., т. е. [давно], и т. д."),
    "sl": ("Moj [brat] živi v majhni hiši.", "Dr. Novak pride npr. 3. maja, tj. [v] petek."),
    "sv": ("Min [bror] bor i ett litet hus.", "Hon köper bl.a. äpplen, t.ex. kl. 8 [på] S:t Eriksgatan."),
    "zh": ("我的[朋友]住在北京。", "王先生８点坐G102次列车[去]上海……对吗？"),
}
SENTENCES["no"] = SENTENCES["nb"]
AWKWARD = [
    "https://example.org/a?b=1 [ok] a@example.org",
    "👩‍👩‍👧 [🙂] :-) ♥",
    "ab[cd]ef 1[2]3",
    "[]",
    "[…]",
    "3 < [5] %",
]
QUICK = ("de", "en")


@pytest.mark.parametrize(
    "language", [pytest.param(one, marks=() if one in QUICK else pytest.mark.slow) for one in PIPELINES]
)
def test_awkward_but_ordinary_sentences_are_tagged(language, missing):
    if reason := why_untagged(language, EVERY):
        missing(reason)
    plain, abbreviated = SENTENCES[language]
    longest = plain + plain.replace("[", "").replace("]", "") * (10_000 // len(plain))
    tags = tag([content(text, language) for text in (plain, abbreviated, *AWKWARD, longest)], frozenset(), EVERY)
    assert [token.pos for token in tags.tokens(0) if token.gap == 0] == ["NOUN"]
    for row, text in enumerate(tags.texts):
        tokens = tags.tokens(row)
        assert all(token.pos for token in tokens)
        assert "".join(token.text for token in tokens).replace(" ", "") == text.replace(" ", "")
        assert tags.answers(row)[0].replace(" ", "") in "".join(token.text for token in tokens if token.gap == 0)


def test_a_language_whose_tokenizer_is_missing_is_scored_without_it(monkeypatch):
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    assert "“japanese” extra" in why_untagged("ja-JP", EVERY)
    tags = tag([content("本を[読み]ます。", "ja")], frozenset(), EVERY)
    assert (tags.pipelines, [token.text for token in tags.tokens(0)]) == ([""], list("本を読みます。"))
