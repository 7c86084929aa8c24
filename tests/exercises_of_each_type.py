"""One exercise of each type. Nothing here needs Django."""

from corpus.content import Content, Gap

_NONE = (Gap(""),)
EACH_TYPE = {
    each.type: each
    for each in (
        Content("Wir fahren mit ___ Bus.", (Gap("dem", ("einem",), ("den",), "mit + Dativ", "der"),), "de"),
        Content(
            "Was kauft Lena?",
            (Gap("Brot", ("Milch",), ("Käse",), all_required=True),),
            "de",
            context="Lena geht einkaufen. Sie braucht Brot und Milch.",
        ),
        Content("Wien liegt an der Donau.", (Gap("true"),), "de"),
        Content("Bilde einen Satz.", (Gap("Das Haus ist groß."),), "de", tokens=("ist", "groß.", "Das Haus")),
        Content("Ich helfe den Mann.", (Gap("Ich helfe dem Mann."),), "de", type="correction"),
        Content("Good morning!", (Gap("Guten Morgen!", ("Morgen!",)),), "de", type="translation"),
        Content("Ordne zu.", _NONE, "de", pairs=(("Hund", "dog"), ("Katze", "cat"))),
        Content("Beschreibe dein Zimmer.", _NONE, "de", hint="Fünf Sätze", type="open"),
    )
}
