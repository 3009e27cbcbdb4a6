"""What the checks know of English words."""

from sempos.languages.en import words
from sempos.languages.meanings import Meanings, ValueWords, opposed, table, values

_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_ORDINALS = """third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
_VALUES = ValueWords(
    decimal_mark=".",
    numbers={
        **{word: value for word, value in words.NUMBER_WORDS.items() if value not in (1, 100)},
        **{word: value for value, word in enumerate(_ORDINALS.split(), 3)},
        **values("30: thirtieth thirties; 20: twenties; 40: forties; 50: fifties; 60: sixties"),
        **values("70: seventies; 80: eighties; 90: nineties"),
    },
    vague_numbers=values(
        """1: one first once single; 2: second twice both double couple pair; 3: triple thrice;
        0.5: half; 0.25: quarter; 0.3333: thirds a_third"""
    ),
    scales=values(
        """12: dozen; 100: hundred; 1e3: thousand k; 1e6: million mln mn; 1e9: billion bn bln;
        1e12: trillion tn"""
    ),
    units=table(
        """mm: mm millimetre millimeter; cm: cm centimetre centimeter; m: m metre meter;
        km: km kilometre kilometer; in: inch; ft: ft foot feet; yd: yd yard; mi: mi mile;
        mg: mg milligram; µg: µg μg mcg microgram; g: g gram; kg: kg kilogram kilo; t: ton tonne;
        oz: oz ounce; lb: lb lbs; £: pound gbp £; ml: ml millilitre milliliter; l: l litre liter;
        gal: gallon; tsp: tsp teaspoon; tbsp: tbsp tablespoon; s: second sec; min: minute min mins;
        h: hour h hr hrs; day: day; week: week; month: month; year: year;
        °C: °_c celsius degree_celsius degree_c; °F: °_f fahrenheit degree_fahrenheit degree_f;
        km/h: km_/_h kph kilometre_per_hour kilometer_per_hour kilometre_a_hour km_per_hour
        kilometer_a_hour; mph: mph mile_per_hour mile_a_hour; %: % percent per_cent pct;
        pp: percentage_point; $: $ dollar usd us_dollar; €: € euro eur; Kč: czk crown koruna;
        ¥: ¥ yuan rmb yen cny; Ft: forint; zł: zloty; ₽: rouble ruble; ₴: hryvnia; ₹: rupee;
        CHF: franc; peso: peso; cent: cent; kB: kb kilobyte; MB: mb megabyte; GB: gb gigabyte;
        TB: tb terabyte; m²: m2 square_metre square_meter; km²: km2 square_kilometre
        square_kilometer; ha: ha hectare; acre: acre; ft²: square_foot; mi²: square_mile;
        W: w watt; kW: kw kilowatt; MW: mw megawatt; GW: gw gigawatt; hp: hp horsepower;
        V: v volt"""
    ),
    spans_of_time=table(
        """14 day: fortnight; 10 year: decade; 100 year: century; 1 day: daily; 1 week: weekly;
        1 month: monthly; 1 year: yearly annually"""
    ),
    calendar={
        **{name: f"month {i}" for i, name in enumerate(_MONTHS.split(), 1)},
        **{name[:3]: f"month {i}" for i, name in enumerate(_MONTHS.split(), 1)},
        **{name: f"weekday {i}" for i, name in enumerate(_WEEKDAYS.split(), 1)},
        **table(
            """month 9: sept; day 1: yesterday; day 2: today tonight; day 3: tomorrow;
            season 1: spring; season 2: summer; season 3: autumn; season 4: winter;
            daytime 1: morning; daytime 2: afternoon; daytime 3: evening;
            clock 12: noon midday; clock 0: midnight"""
        ),
    },
    half_days=table(
        """am: am a_._m in_the_morning; pm: pm p_._m in_the_afternoon in_the_evening at_night;
        any: o_'_clock"""
    ),
    added_fractions=values("0.5: and_a_half"),
    clock_phrases=values("0.5: half_past; 0.25: quarter_past; -0.25: quarter_to"),
    signs=table("before: minus; after: below_zero degree_below_zero"),
)
MEANINGS = Meanings(
    _VALUES,
    negating_words=words.NEGATIVE_WORDS | {"neither", "without", "non"},
    negative_senses=frozenset(
        """fail refuse deny lack ban forbid prohibit avoid prevent reject decline stop miss absent
        absence unless hardly barely rarely free yet until except off nor instead rather""".split()
    ),
    negative_prefixes=("un", "in", "im", "il", "ir", "dis", "non", "non-", "de"),
    opposites=opposed(
        """rise grow increase climb raise boost gain jump soar expand growth up higher /
        fall drop decrease decline reduce lower cut shrink plunge sink reduction down;
        open unlock / close shut lock closed; buy purchase / sell sale;
        win victory / lose loss defeat;
        profit gain / loss; find / lose; start begin beginning / stop end finish;
        arrive arrival enter come / leave depart departure exit;
        accept approve adopt pass grant / reject refuse deny decline veto;
        allow permit / forbid ban prohibit; confirm admit / deny; support back / oppose;
        add install / remove delete; save keep / delete discard; improve / worsen deteriorate;
        love like / hate; succeed success successful successfully pass / fail failure;
        remember / forget; push / pull;
        lend / borrow; send / receive; import / export; include / exclude; enable / disable;
        hire / fire dismiss; convict / acquit; guilty / innocent; strengthen / weaken;
        extend lengthen / shorten; upload / download; tighten / loosen; deposit / withdraw;
        good better best excellent great well / bad worse worst poor terrible badly;
        big large huge / small little tiny; high tall / low; long / short; old / new young;
        fast quick quickly rapid rapidly / slow slowly; cheap / expensive costly; strong / weak;
        heavy / light; easy simple / hard difficult; hot warm / cold cool; rich / poor;
        full / empty;
        clean / dirty; wet / dry; wide / narrow; thick / thin; loud / quiet; happy / sad;
        safe / dangerous; true correct / false wrong; early earlier / late later; before / after;
        above over / below under; inside / outside; left / right; north northern / south southern;
        east eastern / west western; top upper / bottom lower; first / last; next / last previous;
        more / less fewer; maximum / minimum; positive / negative; public / private; alive / dead;
        yes / no; friend / enemy; war / peace; optional / mandatory compulsory required;
        temporary / permanent; present / absent; internal / external; on / off; for / against;
        show / hide; forward / back backward; pause / resume continue; expand / collapse;
        horizontal horizontally / vertical vertically"""
    ),
    opposite_prefixes=opposed(
        "- / de dis; im in / ex out; up / down; en in a / de dis; over / under; maxi / mini"
    ),
    quantifiers=opposed(
        """all every each everyone everybody everything entire whole both /
        some several someone somebody something part / most majority / few minority / half /
        many plenty numerous;
        always / sometimes occasionally / rarely seldom / often frequently usually regularly;
        rare uncommon / common frequent;
        everywhere / somewhere; completely fully entirely totally / partly partially;
        least minimum / most maximum; only / also even"""
    ),
    modal_words=table(
        """must: must should ought need require oblige necessary mandatory certainly definitely;
        may: may might can could allow permit able possible possibly perhaps maybe optional;
        likely: probably likely presumably"""
    ),
    forbidding_modals=frozenset(["must"]),
    light_words=frozenset("be have do get go take make who which that there so as able".split()),
    mutual_verbs=frozenset(
        "be meet marry resemble equal border collide divorce date match adjoin cooperate".split()
    ),
    pronouns=table(
        """I: i me my mine myself; you: you your yours yourself yourselves; he: he him his himself;
        she: she her hers herself; it: it its itself; we: we us our ours ourselves;
        they: they them their theirs themselves"""
    ),
    about_translating="translat",
    telltale=r"\b(?:the|and|with|that|this|your?|its?|are|from|have|not|be|they|were|for)\b",
    leading_words=tuple("a an the and or of with".split()),
    chatter=r"""
        # Neither "translates into higher costs" nor "in Czech schools".
        \btranslat(?:ion|ed|es|e|ing)\b(?!\ (?:in)?to\ \w)
        | \b(?:in|into|to)\ (?:english|czech)\b(?!\ (?!(?:is|it|this|the|as|would|for|and)\b)\w)
        | ^\W*(?:english|czech|output|answer|assistant|source|target)(?:\ \w+)?\W*:
        | \bhere(?:'s|\ is|\ are|\ you\ go|\ it\ is)\b[^.!?]{0,60}:
        | ^\W*(?:sure|certainly|of\ course|absolutely|okay)[!,.]\ (?:here|i\b|the\ text)
        | \bas\ an\ ai\b | \blanguage\ model\b | \bhope\ (?:this|that|it)\ helps\b
        | \blet\ me\ know\ if\b | \bfeel\ free\ to\ ask\b | \bhappy\ to\ help\b
        | \bwould\ you\ like\ me\ to\b | (?:[(\[*]|[.!?"]\ )(?:note|explanation|n\.b\.)\W*:
        | \bi(?:\ can't|\ can\ ?not|\ won't|(?:'m|\ am)\ (?:un|not\ )able\ to)
          \ (?:help|assist|comply|fulfil+|provide|process|do\ that)\b
        | \bplease\ provide\ (?:the|a|more)\ (?:text|sentence|context)\b | </?think>
    """,
)
