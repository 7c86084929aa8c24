"""Tags in a teacher's words."""

from similarity.engine.language.tags import Token

_CLASSES = {
    "ADJ": "adjective",
    "ADP": "preposition",
    "ADV": "adverb",
    "AUX": "verb",
    "CCONJ": "conjunction",
    "DET": "determiner",
    "NOUN": "noun",
    "NUM": "number",
    "PART": "particle",
    "PRON": "pronoun",
    "PROPN": "name",
    "SCONJ": "conjunction",
    "VERB": "verb",
}
_SMALL_WORDS = {"ADP", "CCONJ", "DET", "PART", "PRON", "SCONJ"}
_FORMS = {
    "Degree": {"Cmp": "comparative", "Sup": "superlative"},
    "Tense": {"Pres": "present", "Past": "past", "Imp": "imperfect", "Fut": "future", "Pqp": "pluperfect"},
    "Mood": {"Sub": "subjunctive", "Imp": "imperative", "Cnd": "conditional"},
    "VerbForm": {"Inf": "infinitive", "Part": "participle", "Ger": "gerund"},
    "Case": {
        "Nom": "nominative",
        "Acc": "accusative",
        "Dat": "dative",
        "Gen": "genitive",
        "Ins": "instrumental",
        "Loc": "locative",
        "Voc": "vocative",
    },
    "Person": {"1": "first person", "2": "second person", "3": "third person"},
    "Number": {"Sing": "singular", "Plur": "plural"},
}


def word_class(token: Token) -> str:
    """Empty for punctuation and for a language without a pipeline."""
    if token.morph.get("VerbForm") in ("Inf", "Part"):
        return _FORMS["VerbForm"][token.morph["VerbForm"]]
    return _CLASSES.get(token.pos, "")


def shared_form(a: Token, b: Token) -> str:
    """`dative singular`: what the forms of two words of one class have in common."""
    # A word that the tagger does not know is often called a name or a noun, with a case made up for it.
    if word_class(a) != word_class(b) or a.pos in ("PROPN", "X"):
        return ""
    if a.pos == "NOUN":
        return "plural" if a.morph.get("Number") == b.morph.get("Number") == "Plur" else ""
    agreed = ((names, a.morph.get(name)) for name, names in _FORMS.items() if a.morph.get(name) == b.morph.get(name))
    return " ".join(names[value] for names, value in agreed if value in names)


def uses(a: Token, b: Token) -> tuple[str, str] | None:
    """How one small word is used on each side, where its class or its case differs."""
    if not {a.pos, b.pos} <= _SMALL_WORDS:
        return None
    cases = [_FORMS["Case"].get(token.morph.get("Case", ""), "") for token in (a, b)]
    for left, right in ((word_class(a), word_class(b)), cases):
        if left and right and left != right:
            return left, right
    return None
