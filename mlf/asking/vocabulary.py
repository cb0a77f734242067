"""The German and English words that questions and answers turn on, in lower case."""

from enum import StrEnum


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


class Asks(StrEnum):
    """What a question word asks for. The last four are also names of implied facts."""

    THING = "thing"
    WHICH = "which"
    WHERE = "where"
    WHEN = "when"
    WHY = "why"
    HOW = "how"


QUESTION_WORDS = {
    word: asks
    for asks, words in {
        Asks.THING: "who whom whose what wer wen wem wessen was",
        Asks.WHICH: "which welch welche welcher welches welchen welchem",
        Asks.WHERE: "where wo wohin woher",
        Asks.WHEN: "when wann",
        Asks.WHY: "why warum weshalb wieso weswegen",
        Asks.HOW: "how wie",
    }.items()
    for word in words.split()
}
# "Woraus" is "aus was".
PREPOSITION_OF = {
    f"wo{'r' * (each[0] in 'aiuü')}{each}": each
    for each in _set("an auf aus bei durch für gegen in mit nach über um unter von vor zu")
}
MANY = _set("many much viel viele vielen vieler")

TELLTALES = {
    "de": _set(
        "wer wen wem wessen was welche welcher welches welchen welchem wo wohin woher wann warum weshalb "
        "wieso wie der die das den dem des ein eine einen einem ist sind wird werden wurde hat haben kann "
        "muss gibt es sich man ich sie nicht von mit"
    ).union(PREPOSITION_OF),
    "en": _set(
        "who whom whose what which where when why how the a do does did is are was were has have had can "
        "will must should to of by with not it you i there"
    ),
}

REFLEXIVES = _set("sich itself himself herself themselves")
ANYONE = _set("man jemand jemanden jemandem etwas someone somebody something anyone anybody anything")
PRONOUNS = REFLEXIVES | _set(
    "er sie es ihn ihm ihr ihnen sein seine seinen seinem seiner ihre ihren ihrem ihrer he she it they him "
    "her them his its their"
)
DEMONSTRATIVES = _set("this that diesen diese dieses")
COPULAS = _set("sein ist sind war waren be is are was were 's")

NO = _set("kein keine keinen keinem keiner keines keinerlei no neither")
NOBODY = NO | _set("niemand niemanden niemandem nichts nobody nothing none")
NEVER = _set("nie niemals keineswegs keinesfalls never")

TIME_NOUNS = _set(
    "second minute hour day week weekend month year decade century morning noon afternoon evening night "
    "midnight dawn o'clock time moment spring summer autumn fall winter christmas easter monday tuesday "
    "wednesday thursday friday saturday sunday january february march april may june july august september "
    "october november december sekunde minute stunde uhr tag woche wochenende monat jahr jahrzehnt "
    "jahrhundert morgen vormittag mittag nachmittag abend nacht mitternacht zeit anfang beginn ende "
    "frühling frühjahr sommer herbst weihnachten ostern montag dienstag mittwoch donnerstag freitag samstag "
    "sonnabend sonntag januar februar märz mai juni juli oktober dezember"
)
PLURAL_ENDINGS = ("s", "es", "en", "n", "e")
NUMBERS = _set(
    "one two three four five six seven eight nine ten eleven twelve eins zwei drei vier fünf sechs"
)
TIME_ADVERBS = _set(
    "yesterday today tomorrow tonight now soon later earlier recently ago always often usually daily weekly "
    "gestern vorgestern heute morgen übermorgen jetzt bald später früher damals kürzlich demnächst immer "
    "oft regelmäßig täglich wöchentlich jährlich morgens mittags abends nachts"
)
PLACE_ADVERBS = _set(
    "here there home abroad outside inside upstairs downstairs everywhere nearby hier dort oben unten links "
    "rechts vorn vorne hinten innen außen draußen drinnen überall"
)
# Words that mark it and nothing else, as prepositions or conjunctions.
MARKERS = {
    Asks.WHEN: _set(
        "when whenever while after before until till during since once if wenn nachdem bevor sobald solange "
        "während seit seitdem falls"
    ),
    Asks.WHY: _set("because due weil da denn damit wegen aufgrund infolge dank"),
    Asks.HOW: _set("with without mit ohne mittels per indem"),
}
TIME_PREPOSITIONS = _set("in on at by around within in im an am um nach vor ab bis zu zum zur gegen zwischen")
PLACE_PREPOSITIONS = _set(
    "in into on onto at to from near under over above below behind beside between inside outside through "
    "across along around im ins an am ans auf aufs aus bei beim hinter neben über unter vor zwischen nach "
    "zu zum zur"
)
# A German preposition is one word with the article after it.
CONTRACTIONS = {
    "in": ("im", "ins"),
    "an": ("am", "ans"),
    "zu": ("zum", "zur"),
    "von": ("vom",),
    "bei": ("beim",),
}
DISCOURSE_WORDS = _set(
    "also too just only even still already then so however really not auch nur noch schon dann so aber doch "
    "ja denn also jedoch eben wohl nun sogar mehr"
)
