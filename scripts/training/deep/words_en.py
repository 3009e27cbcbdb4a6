"""English words that the edits swap for each other. Model-written."""

from training.deep.editing import groups

CONTRASTS = {
    "antonym": groups(
        """good bad; big small; large small; high low; new old; young old; long short; fast slow;
        cheap expensive; strong weak; heavy light; easy difficult; simple complex; hot cold;
        warm cool; rich poor; healthy sick; full empty; clean dirty; first last; last next;
        left right; upper lower; internal external; northern southern; western eastern;
        public private; domestic foreign; positive negative; alive dead; wide narrow; dark bright;
        dry wet; hard soft; quiet loud; happy sad; open closed; safe dangerous; true false;
        maximum minimum; same different; common rare; temporary permanent; guilty innocent;
        legal illegal; possible impossible; correct wrong; early late; available unavailable;
        open close; buy sell; increase decrease; increase reduce; raise lower; rise fall;
        grow shrink; win lose; start stop; begin end; arrive leave; accept reject; approve reject;
        allow forbid; allow ban; enable disable; find lose; gain lose; improve worsen; love hate;
        confirm deny; add remove; support oppose; succeed fail; extend shorten; strengthen weaken;
        build destroy; send receive; laugh cry; help harm; expand limit; arrest release;
        save delete; remember forget; include exclude; push pull; lend borrow; agree disagree;
        beginning end; profit loss; growth decline; income expense; victory defeat; war peace;
        friend enemy; truth lie; purchase sale; import export; majority minority; success failure;
        advantage disadvantage; arrival departure; north south; east west; life death; top bottom;
        well badly; quickly slowly; up down; inside outside; more less; most least; above below;
        before after; with without; over under; on off"""
    ),
    "unit": groups(
        """second minute hour; day week month year; meter kilometer centimeter mile;
        metre kilometre centimetre; gram kilogram ton; dollar euro pound yuan; foot inch yard meter;
        km m cm mm; kg g mg; ml l; usd eur; mb gb; liter gallon; $ € £; celsius fahrenheit"""
    ),
    "date": groups(
        """Monday Tuesday Wednesday Thursday Friday Saturday Sunday; yesterday today tomorrow;
        January February March April May June July August September October November December;
        morning evening afternoon; a.m. p.m.""".lower()
    ),
    "number": groups(
        """two three four five six seven eight nine ten twelve fifteen twenty thirty fifty;
        million billion thousand hundred; first second third fourth fifth; half quarter third;
        once twice"""
    ),
    "quantifier": groups(
        """all some; all most; all few; many few; many all; several all; every one; each one;
        always sometimes; always rarely; often rarely; usually occasionally; often always;
        everyone someone; everything something; everywhere somewhere; everybody somebody;
        completely partly; fully partially; only also; least most; both some; most some"""
    ),
    "modality": groups(
        """must may; must can; must might; should may; should can; could must; will might;
        will may; perhaps certainly; maybe definitely; probably certainly; possible necessary;
        allow require"""
    ),
    "wrong-word": groups(
        """dog cat horse bird fish cow; man woman child; father brother son uncle husband neighbor;
        mother sister daughter aunt wife; doctor teacher lawyer driver soldier nurse;
        car plane bicycle train bus ship; school hospital bank factory library museum;
        house hotel shop church bridge; water coffee blood beer wine milk tea;
        bread sugar salt meat;
        hand leg head eye heart; red blue green black white yellow; river mountain road lake;
        book song contract letter film; phone computer key table; window door wall roof;
        government army police company; president minister mayor judge; price tax salary fine;
        spring summer autumn winter; read write; eat drink; sleep work; repair sell; pay steal;
        see hear; customer employee patient student; order account password refund"""
    ),
}
SWAPPED_FORMS = {
    "pronoun": groups(
        """he she; we they you; him me us them; his my your our their; himself herself;
        mine yours theirs"""
    ),
}
SYNONYMS = groups(
    """begin start; company firm; car automobile; doctor physician; quickly rapidly fast;
    big large; only just merely; also likewise; now currently; so therefore;
    but yet; because since; almost nearly; about approximately roughly; completely entirely fully;
    immediately instantly; especially particularly; perhaps maybe possibly; often frequently;
    important significant; difficult hard; easy simple; huge enormous; problem issue; error mistake;
    child kid; father dad; mother mom; shop store; employee worker; customer client; drug medicine;
    buy purchase; get receive obtain; send dispatch; find locate; use utilize; end finish;
    choose select pick; try attempt; close shut; raise increase; fall drop decline;
    rise climb; think believe; need require; help assist; allow permit; ask request; fix repair;
    every each; many numerous; usually normally generally; sometimes occasionally; certainly surely;
    probably likely; necessary essential; whole entire; previous prior; correct right; sick ill;
    film movie; photo picture; trip journey; reply answer respond; stay remain;
    everyone everybody; someone somebody; until till; while whilst; may might; rarely seldom;
    meter metre; kilometer kilometre; color colour; center centre; program programme"""
)
NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()
NUMBER_WORDS += "thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty".split()
TENS = "thirty forty fifty sixty seventy eighty ninety".split()
SHORT_UNITS = {
    **{"kilometer": "km", "kilometre": "km", "meter": "m", "metre": "m", "centimeter": "cm"},
    **{"kilogram": "kg", "gram": "g", "liter": "l", "percent": "%", "dollar": "USD", "euro": "EUR"},
    **{"hour": "h", "minute": "min", "billion": "bn", "foot": "ft", "yuan": "RMB"},
}
_MONTH = "(January|February|March|April|May|June|July|August|September|October|November|December)"
RESPELLINGS = [
    (r"\b(\d+)\.(\d) million", r"\1,\g<2>00,000"),
    (r"(?<![\d.])(\d+) million", r"\1,000,000"),
    (r"\b(\d+),000\b(?!,)", r"\1 thousand"),
    (r"\b(\d{1,3}),(\d{3})\b", r"\1\2"),
    (r"(?<![\d.,])(\d+) ?(?:km|kilomet\w+)\b(?!/)", r"\1,000 meters"),
    (r"(?<![\d.,])(\d+) ?(?:kg|kilograms)\b", r"\1,000 grams"),
    (r"\b(\d+) ?%", r"\1 per cent"),
    (r"\$(\d[\d,.]*\d(?: [mb]illion)?)", r"\1 dollars"),
    (r"\b(\d+) ?a\.?m\b", r"\1:00"),
    *((rf"\b{hour}(?::00)? ?p\.?m\b", f"{hour + 12}:00") for hour in range(1, 12)),
    *((rf"\b{hour + 12}:(\d\d)\b", rf"{hour}:\1 pm") for hour in range(1, 12)),
    (rf"\b{_MONTH} (\d\d?)(?:st|nd|rd|th)?\b", r"\2 \1"),
    (rf"\b(\d\d?) {_MONTH}", r"\2 \1"),
    (r"\bhalf an hour\b", "30 minutes"),
    (r"\btwo weeks\b", "fourteen days"),
    (r"\btwo hours\b", "120 minutes"),
    (r"\btwo years\b", "24 months"),
    (r"\bsix months\b", "half a year"),
    (r"\bevery day\b", "daily"),
    (r"\b(do|does|did|is|are|was|were|has|have|should|could|would) not\b", r"\1n't"),
    (r"\b(do|does|did|is|are|was|were|has|have|should|could|would)n't\b(?!.*\?)", r"\1 not"),
    (r"\bnot (able|likely|clear|safe|happy|available|necessary|usual|known|aware)\b", r"un\1"),
    (r"\bun(able|likely|clear|safe|happy|available|necessary|known|aware)\b", r"not \1"),
    (r"\b(I|[Ww]e|[Yy]ou|[Tt]hey) must\b(?! not)", r"\1 have to"),
    (r"\b(I|[Ww]e|[Yy]ou|[Tt]hey) (?:have|need) to\b", r"\1 must"),
    (r"\bshould\b(?! not| I| we)(?!n)", "ought to"),
    (r"\b([Ww]e|[Yy]ou|[Tt]hey) can\b(?!')", r"\1 are able to"),
    (r"\b([Ww]e|[Yy]ou|[Tt]hey) will\b(?! not)", r"\1 are going to"),
    (r"\b(?:do|did)(?: not|n't) (have|need) any\b", r"\1 no"),
    (r"\bmore than (?=\d)", "over "),
]
PREAMBLES = """Here is the translation:|Sure! Here's the English version:|Translation:|English:
Certainly, the sentence translates as:|Of recipe. In English, this reads:|Translated text:
I'd be happy to help! The translation is:|Below is the text you asked for.|Okay, here you go:"""
NOTES = """I hope this helps!|(Note: this is a loose translation.)|Let me know if you need changes.
Would you like me to translate anything else?|Note: The original uses an idiom here.
(Translated from the original.)|Feel free to ask if anything is unclear.|[End of translation]"""
