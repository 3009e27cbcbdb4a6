"""Czech words of the closed classes, with PDT's t-lemma and sempos."""

from __future__ import annotations

MODALS = {
    **{"muset": "deb", "musit": "deb", "mít": "hrt", "chtít": "vol", "hodlat": "vol"},
    **{"moci": "poss", "moct": "poss", "smět": "perm", "dovést": "fac", "umět": "fac"},
}
ABBREVIATIONS = {
    short: (lemma, upos)
    for upos, pairs in {
        "NOUN": """č číslo; odst odstavec; písm písmeno; čl článek; str strana;
            kap kapitola; sb sbírka; zák zákon; vyhl vyhláška; tel telefon; ul ulice;
            tis tisíc; mld miliarda; pozn poznámka""",
        "ADJ": "tzv takzvaný",
        "ADV": "příp případně; popř popřípadě",
    }.items()
    for short, lemma in map(str.split, pairs.split(";"))
}
"""Those that stand for nothing else, with their lemma and UPOS."""
PARTS_OF_LAWS = frozenset("§ článek odstavec písmeno bod číslo příloha hlava".split())
PERSONAL_PRONOUNS = frozenset(
    "já ty on ona ono oni my vy se můj tvůj jeho její jejich náš váš svůj".split()
)
CORRELATIVES = frozenset("ten proto poté předtím".split())
GOVERNING_NUMERALS = frozenset("tisíc milion milión miliarda bilion bilión".split())
NUMERAL_NOUNS = GOVERNING_NUMERALS | {"sto", "půl", "čtvrt", "nula"}
WEATHER_VERBS = frozenset(
    "pršet sněžit mrholit poprchávat chumelit svítat stmívat_se rozednívat_se blýskat_se".split()
)
IMPERSONAL_VERBS = frozenset(
    """lze jít jednat_se zdát_se dařit_se podařit_se dojít docházet záležet stačit
    vypadat hrozit zbývat ukázat_se ukazovat_se stát_se stávat_se platit""".split()
)
SPELLINGS = {
    **{"milion": "milión", "bilion": "bilión", "moct": "moci", "říct": "říci", "myslet": "myslit"},
    **{"lidé": "člověk", "léta": "rok", "taky": "také", "cože": "co"},
}


def _classes(sempos: str, table: str) -> dict[str, tuple[str, str]]:
    """Reads groups such as "kdo: někdo nikdo", whose first word is the t-lemma of all."""
    groups = [group.replace(":", " ").split() for group in table.split(";")]
    return {word: (group[0], sempos) for group in groups for word in group}


PRONOUNS = {
    **_classes(
        "n.pron.indef",
        """kdo: někdo nikdo kdosi kdokoli kdokoliv málokdo leckdo kdekdo ledakdo kdož;
        co: což něco nic cosi cokoli cokoliv leccos lecco ledaco ledacos máloco copak cožpak""",
    ),
    **_classes(
        "adj.pron.indef",
        """který: jenž jehož jejíž jejichž některý žádný každý všechen všechno všecek veškerý
        kterýsi kterýkoli kterýkoliv leckterý málokterý kterýžto;
        jaký: nějaký jakýsi jakýkoli jakýkoliv nijaký lecjaký všelijaký;
        čí: něčí ničí čísi""",
    ),
    **_classes(
        "adj.pron.def.demon",
        "ten; tento; tenhle: tenhleten; tamten; onen; takový: takovýto takovýhle; týž; "
        "tentýž; sám: samý",
    ),
    **_classes(
        "adj.quant.indef", "kolik: několik několikrát kolikrát několikátý kolikátý; tolik: tolikrát"
    ),
    **_classes(
        "adj.quant.grad",
        "hodně: více víc nejvíce nejvíc; málo: méně míň nejméně nemálo; mnoho: mnohokrát; moc; pár",
    ),
    **_classes(
        "adv.pron.indef",
        """kdy: někdy nikdy vždy vždycky kdysi kdykoli kdykoliv málokdy;
        kde: někde nikde všude kdesi kdekoli kdekoliv; kam: někam nikam kamsi kamkoli kamkoliv;
        jak: nějak nijak jaksi jakkoli jakkoliv; odkud: odněkud odnikud; kudy; proč; dokdy""",
    ),
    **_classes(
        "adv.pron.def",
        "tak; teď: nyní; tady: zde tu; tam; potom: pak poté; předtím; tehdy; tenkrát; tentokrát; "
        "sem; odtud; tudy",
    ),
}
ADVERBS = {
    **dict.fromkeys("často dále daleko velice blízko dávno".split(), "adv.denot.grad.neg"),
    **dict.fromkeys("spolu vsedě vleže vstoje dokořán".split(), "adv.denot.ngrad.nneg"),
    **dict.fromkeys("velmi brzy pozdě dolů".split(), "adv.denot.grad.nneg"),
    **dict.fromkeys("příliš dost dosti zřídka".split(), "adv.denot.ngrad.neg"),
}
_CARDINALS = """jedenáct dvanáct třináct čtrnáct patnáct šestnáct sedmnáct osmnáct devatenáct dvacet
    třicet čtyřicet padesát šedesát sedmdesát osmdesát devadesát šest sedm osm"""
CARDINALS = {
    **{cardinal + "ý": cardinal for cardinal in _CARDINALS.split()},
    **{"první": "jeden", "prvý": "jeden", "druhý": "dva", "třetí": "tři", "čtvrtý": "čtyři"},
    **{"pátý": "pět", "devátý": "devět", "desátý": "deset", "dvacátý": "dvacet", "stý": "sto"},
    **{"třicátý": "třicet", "čtyřicátý": "čtyřicet", "tisící": "tisíc", "jednou": "jeden"},
    **{"dvojí": "dva", "trojí": "tři", "dvoje": "dva", "troje": "tři", "obojí": "oba"},
}
"""Ordinal and other derived numerals, with their cardinal."""
_NUMBERS = """nula jeden dva tři čtyři pět šest sedm osm devět deset jedenáct dvanáct třináct
    čtrnáct patnáct šestnáct sedmnáct osmnáct devatenáct dvacet třicet čtyřicet padesát šedesát
    sedmdesát osmdesát devadesát sto"""
NUMBER_WORDS = dict(zip(_NUMBERS.split(), [*range(20), *range(20, 101, 10)], strict=True))
NOT_VERBAL_NOUNS = tuple("století letí četí paní poledne ústí umění zemí štěstí městí sítí".split())
"""Endings of nouns in -ní and -tí that are not made from a verb."""
NOT_QUALITIES = frozenset(["společnost"])
"""Nouns in -ost that no longer name the quality of their adjective, and so have no negation."""
RELATIVE_PRONOUNS = frozenset("jenž jehož jejíž jejichž".split())
GREETINGS = frozenset(
    "ahoj čau nazdar díky dík děkovat prosit promiň pardon hele hej sbohem".split()
)
HONORIFICS = frozenset("vážený milý mami tati babi dědo".split())
"""Words that belong to nothing but an address."""
