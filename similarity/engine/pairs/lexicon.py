"""The few closed word lists that the taggers' own features miss, by language."""

NEGATIONS = {
    "de": "nicht nichts nie niemals niemand niemanden niemandem nirgends nirgendwo weder kein keine keinen keinem"
    " keiner keines keins",
    "en": "not n't never no nobody none nothing nowhere neither nor cannot",
    "es": "no nunca jamás nada nadie ni ningún ninguno ninguna tampoco",
    "fr": "ne n' pas jamais rien aucun aucune ni",
    "it": "non mai niente nulla nessun nessuno nessuna né",
    "nl": "niet geen nooit niets niks niemand nergens",
    "pl": "nie nigdy nic nikt nigdzie żaden żadna żadne",
    "pt": "não nunca jamais nada ninguém nem nenhum nenhuma",
    "ru": "не нет ни никогда ничего никто нигде нельзя",
    "sv": "inte ej aldrig ingen inget inga ingenting",
    "tr": "değil değilim değilsin değiliz değilsiniz yok hiç asla",
    "uk": "не ні ніколи нічого ніхто немає",
}

NUMERALS = {
    "de": "eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
    "fr": "deux trois quatre cinq six sept huit neuf dix onze douze",
}

MONTHS = {
    "de": "januar februar märz april mai juni juli august september oktober november dezember",
    "en": "january february march april may june july august september october november december",
    "es": "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "fr": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
}

WEEKDAYS = {
    "de": "montag dienstag mittwoch donnerstag freitag samstag sonnabend sonntag",
    "en": "monday tuesday wednesday thursday friday saturday sunday",
    "es": "lunes martes miércoles jueves viernes sábado domingo",
    "fr": "lundi mardi mercredi jeudi vendredi samedi dimanche",
}

FIRST_PERSON = {
    "de": "ich mich mir wir uns mein meine meinen meinem meiner meines unser unsere unseren unserem unserer unseres",
    "en": "i me my mine myself we us our ours ourselves",
    "fr": "je j' me m' moi mon ma mes nous notre nos",
}

SECOND_PERSON = {
    "de": "du dich dir euch dein deine deinen deinem deiner deines euer eure euren eurem eurer eures",
    "en": "you your yours yourself yourselves",
    "fr": "tu te t' toi ton ta tes vous votre vos",
}

# Subject pronouns by person. Singular and plural stay together, since the verb's own form tells them apart.
SUBJECTS = {
    "de": ("ich wir", "du ihr", "er sie es man"),
    "en": ("i we", "you", "he she it they"),
    "fr": ("je j' nous", "tu vous", "il elle on ils elles"),
}
THIRD_PERSON = 2

# With a capital inside a sentence, these address the reader.
POLITE = {"de": "sie ihnen ihr ihre ihren ihrem ihrer ihres"}

FUTURE = {"en": "will 'll wo shall"}

# Full verbs that also make a tense, and so are not tagged as auxiliaries: `used to play`, `va habiter`.
HALF_AUXILIARIES = {
    "en": "used going gonna",
    "es": "voy vas va vamos vais van acabo acabas acaba acabamos acabáis acaban",
    "fr": "vais vas va allons allez vont viens vient venons venez viennent",
    "pt": "vou vais vai vamos vão",
}
# These carry a question or a negation, and make no tense of their own.
EMPTY_AUXILIARIES = {"en": "do does did"}

OPERATORS = frozenset("+-−*×/÷=<>≤≥^%")
