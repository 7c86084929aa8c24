"""The names that people give their columns and fields, as `roles.simplified` spells them."""

import re

# These often start again in each section, so they are ids only where no value repeats.
ROW_NUMBERS = ("no", "nr", "number", "nummer", "num", "numero", "#", "序号", "题号", "番号", "번호", "номер", "stt")
# In a table with a row for each gap, this column stands for the list of gaps.
GAP_NUMBERS = ("gapnumber", "gapno")

_QUESTIONS = """question frage pregunta domanda pergunta vraag pytanie otazka soru pertanyaan soal cauhoi вопрос
    питання 题干 题目 題目 问题 問題 問題文 문제 질문 السوال سوال שאלה"""
_PASSAGES = "passage readingpassage readingtext paragraph story dialogue dialog article"
_TASKS = "exercise aufgabe ubung content item prompt"
QUESTIONS, PASSAGES, TASKS = (frozenset(names.split()) for names in (f"q questiontext {_QUESTIONS}", _PASSAGES, _TASKS))
# What a question may be about, even if it has blanks of its own.
MATERIALS = PASSAGES | {"code", "codesnippet", "scenario"}

# What an object calls its title, and the names of lists that are no section's title.
_TITLES = "title name titel titulo titre quiztitle lessontitle topicname categoryname"
_LISTS = """questions exercises items data results quiz quizzes cards flashcards sentences tasks list records rows bank
    entries content subquestions parts sections lessons units chapters topics categories levels sets modules default
    preguntas ejercicios fragen aufgaben ubungen exercices questionbank problems practice drills"""
TITLES, LISTS = (frozenset(names.split()) for names in (_TITLES, _LISTS))

# Within a role, the earlier name wins.
USUAL_NAMES = {
    "text": f"""text sentence gaptext gappedtext gappedsentence sentencewithgap sentencewithblank clozetext cloze
        questiontext exercisetext stem passage luckentext lueckentext luckensatz satz texte texto testo frase phrase
        oracion zin zdanie предложение 句子 문장 {_QUESTIONS} enunciado enonce {_TASKS} front""",
    "answers": """answers correctanswer correctanswers rightanswer correct correctoption correctchoice answerkey
        answer solution solutions losung losungen loesung richtigeantwort richtig antwort antworten bonnereponse
        reponse reponses respuestacorrecta respuesta solucion risposta soluzione resposta antwoord correctindex
        answerindex correctanswerindex correctoptionindex correctletter respostacorreta rispostacorretta gabarito
        odpowiedz cevap jawaban đapan правильныиответ ответ відповідь 正确答案 正確答案 答案 正解 答え 정답 الجواب
        الاجابة الاجابةالصحيحة תשובה key gap blank lucke""",
    "alternatives": """alternatives alternative acceptedanswers accepted alternativeanswers alternativeanswer
        alsoaccepted alternativen acceptableanswers alternateanswers altanswers""",
    "distractors": """distractors distractor distracters wronganswers wronganswer wrong incorrectanswers incorrectanswer
        incorrect wrongoptions foils distraktoren distraktor falscheantworten falscheantwort falsch ablenker
        distracteurs distracteur distractores distrattori""",
    "options": """options option choices choice answeroptions answeroption answerchoices optionen auswahl
        antwortmoglichkeiten choix opciones opcion opzioni opcoes opcao wordbank варианты вариант 选项 選項 選択肢
        보기 الخيارات""",
    "gaps": "gaps blanks lucken blancs trous huecos lacunas " + " ".join(GAP_NUMBERS),
    "type": "type",
    "context": "context",
    "tokens": "tokens",
    "pairs": "pairs",
    "id": "id exerciseid questionid itemid externalid uid uuid guid idnumber " + " ".join(ROW_NUMBERS),
    "section": """section sectiontitle sectionname category topic grammartopic unit lesson chapter deck abschnitt
        kategorie thema lektion kapitel einheit categorie theme lecon chapitre seccion categoria tema leccion unidad
        тема sectionid""",
    "level": "level cefr cefrlevel niveau stufe nivel livello",
    "language": "language lang languagecode locale sprache langue idioma lingua taal",
    "instruction": "instruction instructions directions anweisung arbeitsanweisung aufgabenstellung consigne",
    "hint": "hint hints tip clue hinweis tipp indice pista",
    "gap_hints": "gaphints",
    "explanations": """explanations explanation feedback rationale erklarung erklaerung explication explicacion 解析
        解説 해설 объяснение""",
    "media": "media image images picture audio video imageurl audiourl bild",
    "source_sheet": "sourcesheet",
}

# These only suggest a role. They count where no usual name has it, and the values fit.
SUGGESTS = {
    role: re.compile(pattern)
    for role, pattern in {
        "text": r"^(q|s|qn|qs|ques|quest|query|title|problem|body|line|task|quiz)$"
        r"|question|sentence|prompt|statement|stem$|text$|satz|frage|frase|phrase|pregunta",
        "answers": r"^(a|c|k|an|ok|sol|response|result|back|kunci\w*)$|^is(true|right)$|^ans|(?<!in)corre[ctk]|correta"
        r"|right|richtig|answer|solution|losung|antwort|reponse|respuesta|resposta|expected"
        r"|missing|fehlend|jawab|^(blank|gap|cloze)",
        "distractors": r"wrong|incorrect|distra[ck]t|^false|^fake|decoy|^traps?$|falsch",
        "options": r"^(o|opts?|ops|bank|pool)$|option|choice|variant|alternativ|candidate|propos|possib",
        "alternatives": r"^(alts?|accept\w*|also|validanswers)$",
        "tokens": r"^(words|tiles|parts|pieces|chunks|fragments|blocks|worter|palabras|mots)$|scrambl|jumbl|shuffl",
        "pairs": r"pairs|^matches$|^matching$|^paare$",
        "type": r"^(kind|typ|tipo|(question|exercise|task|item|q)type)$",
        "section": r"^(topic|category|section|unit|lesson|chapter)(slug|id|key|name|title)?$|^grammarpoint$",
        "context": rf"^({'|'.join(MATERIALS)}|body|premise|situation)$",
        "text_after": r"^(sentence|text)?(after|suffix|post|end)(text|blank|gap)?$",
    }.items()
}
BEFORE_THE_GAP = re.compile(r"^(sentence|text)?(before|prefix|pre|start)(text|blank|gap)?$")
PIECES = re.compile(r"^((sentence|text|cloze)?(parts|segments)|pieces|chunks|tokens|content|sentence|text)$")
WORD_BANK = re.compile(r"^(word)?(bank|pool)$")
# Lists of words or pieces that stand in for a text.
SCATTERED = re.compile(r"parts$|scrambl|jumbl|shuffl")
# Lists under these names may be options. Under `solutions`, say, all entries are right.
ANY_ANSWERS = frozenset({"answers", "antworten", "reponses", "respuestas", "cevaplar"})
# The word that a sentence practises, and the two sides of a card.
WORD = re.compile(r"^(target)?(word|wort|mot|palabra|term|vocab|hanzi|kanji|target|form|particle|preposition)$")
FRONT = re.compile(
    r"^(front|vorderseite|recto|source|original|expression|word|wort|mot|palabra|term|vocab|hanzi|kanji)$"
)
BACK = re.compile(r"^(back|ruckseite|verso|target|translation|ubersetzung|traduccion|traduction|meaning|definition)$")
FAULTY = re.compile(r"incorrect|wrong|error|mistake|falsch|fehler")
# Never the text, the answer or its options, whatever they hold.
ASIDE = re.compile(
    r"expla|feedback|remark|translat|ubersetz|traduc|comment|descri|meaning|reason|pinyin|romaji|difficult|count$|^total"
    r"|points?$|score|weight|^time|seconds|created|updated|url$|^user|^your|student|selected|type$|category$|topic$"
    r"|hints$"
    r"|^(why|exp|notes?|tags?|marks?|xp|order|page|week|day|year|grade|stage|set|part|rule|source|author|status|skill"
    r"|tense|verb|infinitive?|infinitivo|base|baseform|lemma|person|subject|keywords|examples|index|position|version)$"
)

TYPE_NAMES = {
    name: re.compile(pattern)
    for name, pattern in {
        "truefalse": r"^(tf|bool|boolean)$|true(or)?false|richtigfalsch|verdaderofalso|vraifaux",
        "order": r"order|arrange|scramble|jumble|sentencebuild|^build",
        "correction": r"correction|(correct|fix)(the)?(mistake|error|sentence)",
        "translation": r"translat|ubersetz|tradu[cziç]|flashcard",
        "matching": r"^match",
        "open": r"^(open|openended|essay|writing|freetext|freeresponse|speaking)$",
    }.items()
}
