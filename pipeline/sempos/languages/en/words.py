"""English word lists."""

from __future__ import annotations

from sempos.languages.meanings import table

MODALS = table("deb: must have; hrt: should ought; poss: can could might; perm: may")
PERSONAL_PRONOUNS = frozenset(
    """i me my mine myself you your yours yourself yourselves he him his himself she her hers
    herself it its itself we us our ours ourselves they them their theirs themselves
    oneself""".split()
)
NUMERAL_NOUNS = frozenset("hundred thousand million billion trillion".split())
NEGATIVE_WORDS = frozenset("never no nobody nothing none nowhere no-one".split())
_NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty
    ninety hundred"""
NUMBER_WORDS = dict(zip(_NUMBERS.split(), [*range(20), *range(20, 101, 10)], strict=True))
GREETINGS = frozenset(
    "hi hello hey thanks thank please sorry goodbye bye welcome congratulations".split()
)
HONORIFICS = frozenset("dear sir madam folks guys mum mom dad everyone darling".split())


UNITS_OF_TIME = frozenset(
    "second minute hour day night week month year decade century while".split()
)
TRAVEL_VERBS = frozenset(
    "go come travel fly drive ride walk run sail return enter leave escape arrive head".split()
)
"""With these, *via* names a route and not a means."""
