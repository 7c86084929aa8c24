"""Universal Dependencies tags as numbers: a part of speech is an index, a morphology a set of bits."""

from functools import cache, lru_cache

# Stored tags hold positions in these two tables, so add only at the end.
POS = ("", *"ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split())  # noqa: SIM905
_VALUES = {
    "Case": "Nom Acc Dat Gen Ins Loc Voc Com",
    "Number": "Sing Plur Ptan",
    "Person": "1 2 3",
    "Gender": "Masc Fem Neut Com",
    "Tense": "Pres Past Imp Fut Pqp",
    "Mood": "Ind Sub Imp Cnd",
    "VerbForm": "Fin Inf Part Ger Sup Conv",
    "Degree": "Pos Cmp Sup",
    "Definite": "Def Ind",
    "PronType": "Art Prs Dem Ind Int Rel Neg Tot Rcp",
    "Poss": "Yes",
    "Reflex": "Yes",
    "Polarity": "Neg",
    "Aspect": "Imp Perf Prog",
    "Voice": "Act Pass",
    "Animacy": "Hum Nhum Inan",
}
FEATURES = tuple((feature, value) for feature, values in _VALUES.items() for value in values.split())
_BITS = {pair: 1 << place for place, pair in enumerate(FEATURES)}


def pos_code(name: str) -> int:
    return POS.index(name if name in POS else "X")


@lru_cache(4096)
def morph_bits(features: str) -> int:
    """The bits of `Case=Dat|Number=Sing`. Features outside the table are dropped."""
    pairs = (item.partition("=") for item in features.split("|"))
    return sum(_BITS.get((feature, value), 0) for feature, _, values in pairs for value in values.split(","))


def morph_features(bits: int) -> dict[str, str]:
    """`{"Case": "Dat", "Number": "Sing"}`. Several values of one feature are joined by commas."""
    return dict(_morph_items(bits))


@cache
def _morph_items(bits: int) -> tuple[tuple[str, str], ...]:
    found = {name: [value for value in values.split() if bits & _BITS[name, value]] for name, values in _VALUES.items()}
    return tuple((name, ",".join(sorted(values))) for name, values in found.items() if values)
