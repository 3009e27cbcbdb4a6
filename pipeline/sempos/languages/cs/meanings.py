"""What the checks know of Czech words."""

from sempos.languages.cs import words
from sempos.languages.meanings import Meanings, ValueWords, opposed, table, values

_MONTHS = "leden únor březen duben květen červen červenec srpen září říjen listopad prosinec"
_IN_DATES = "ledna února března dubna května června července srpna září října listopadu prosince"
_WEEKDAYS = "pondělí úterý středa čtvrtek pátek sobota neděle"
_CARDINALS = {word: value for word, value in words.NUMBER_WORDS.items() if 1 < value < 100}
_NUMBERS: dict[str, float] = {
    **_CARDINALS,
    **{f"{word}i": value for word, value in _CARDINALS.items() if value > 4},
    **{f"{word}krát": value for word, value in _CARDINALS.items()},
    **{
        word: _CARDINALS[base]
        for word, base in words.CARDINALS.items()
        if _CARDINALS.get(base, 0) > 2
    },
    **values("0: nula; 2: dvě dvou dvěma; 3: tří třech; 4: čtyř; 9: devíti; 10: desíti"),
    **values("1.5: půldruha půldruhého půldruhé"),
}
_ANY = "|".join(sorted(_NUMBERS, key=len, reverse=True))
_COUNTED = "|".join(
    """let denn měsíč hodin minut týden roč procent člen násob metr kilo litr patr podlaž pokoj míst
    stup bod díl hlav hvězd strán tisíc milion miliard set vteřin sekund palc kol lůžk""".split()
)
_VALUES = ValueWords(
    decimal_mark=",",
    numbers=_NUMBERS,
    vague_numbers=values(
        """1: jeden jedna jedno první jednou jediný; 2: druhý oba dvojice pár dvojnásobek;
        3: trojice trojnásobek; 4: čtveřice; 5: pětice; 10: desítka; 100: stovka;
        0.5: půl polovina půlka; 0.25: čtvrt čtvrtina; 0.3333: třetina; 0.2: pětina;
        0.1: desetina; 0.75: třičtvrtě"""
    ),
    scales=values(
        """12: tucet; 100: sto stě sta set stovky; 1e3: tisíc tisíce tis;
        1e6: milion milión milionů;
        1e9: miliarda miliardy miliard mld; 1e12: bilion bilión"""
    ),
    units=table(
        """mm: mm milimetr; cm: cm centimetr; m: m metr; km: km kilometr; in: palec; ft: stopa stop;
        yd: yard; mi: míle mil; mg: mg miligram; µg: µg μg mikrogram; g: g gram;
        dkg: dkg deka dekagram;
        kg: kg kilogram kilo; t: t tuna; oz: unce; £: libra gbp £; ml: ml mililitr; dl: dl decilitr;
        l: l litr; gal: galon; tsp: lžička; tbsp: lžíce; s: sekunda vteřina; min: minuta min;
        h: hodina h hod; day: den dní; week: týden; month: měsíc; year: rok léta léto let;
        °C: °_c stupeň_celsia stupeň_celsius; °F: °_f stupeň_fahrenheita stupeň_fahrenheit;
        km/h: km_/_h km_/_hod kilometr_za_hodina kilometr_v_hodina km_za_hodina;
        mph: mph míle_za_hodina; %: % procento; pp: procentní_bod; $: $ dolar usd americký_dolar;
        €: € euro eur; Kč: kč koruna czk; ¥: ¥ jüan juan; Ft: forint; zł: zlotý; ₽: rubl; ₴: hřivna;
        ₹: rupie; CHF: frank; peso: peso; cent: cent haléř; kB: kb kilobajt;
        MB: mb megabajt megabajty; GB: gb gigabajt gigabajty; TB: tb terabajt;
        m²: m2 metr_čtvereční čtvereční_metr;
        km²: km2 kilometr_čtvereční čtvereční_kilometr; ha: ha hektar; acre: akr;
        ft²: čtvereční_stopa; mi²: čtvereční_míle; W: w watt; kW: kw kilowatt; MW: mw megawatt;
        GW: gw gigawatt; hp: koní; V: volt"""
    ),
    spans_of_time=table(
        """10 year: desetiletí dekáda; 100 year: století; 0.5 h: půlhodina; 0.25 h: čtvrthodina;
        0.5 year: půlrok pololetí; 0.25 year: čtvrtletí; 1 day: denně; 1 week: týdně;
        1 month: měsíčně; 1 year: ročně"""
    ),
    calendar={
        **{
            name: f"month {i}"
            for names in (_MONTHS, _IN_DATES)
            for i, name in enumerate(names.split(), 1)
        },
        **{name: f"weekday {i}" for i, name in enumerate(_WEEKDAYS.split(), 1)},
        **table(
            """weekday 1: pondělní; weekday 2: úterní; weekday 3: středeční; weekday 4: čtvrteční;
            weekday 5: páteční; weekday 6: sobotní; weekday 7: nedělní; day 0: předevčírem;
            day 1: včera včerejší včerejšek; day 2: dnes dneska dnešní dnešek;
            day 3: zítra zítřejší zítřek; day 4: pozítří; year 1: loni vloni loňský;
            year 2: letos letošní; season 1: jaro jarní; season 2: letní létě;
            season 3: podzim podzimní; season 4: zima zimní; daytime 1: ráno ranní dopoledne;
            daytime 2: odpoledne odpolední; daytime 3: večer večerní; clock 12: poledne;
            clock 0: půlnoc"""
        ),
    },
    half_days=table(
        """am: ráno dop dopoledne hodina_ráno hodina_dopoledne hodina_ranní;
        pm: odp odpoledne večer hodina_odpoledne hodina_večer hodina_odpolední hodina_večerní"""
    ),
    added_fractions=values("0.5: a_půl"),
    clock_phrases=values("-0.5: půl; -0.75: čtvrt_na; -0.25: tři_čtvrtě_na"),
    signs=table("before: minus mínus; after: pod_nulou stupeň_pod_nula"),
    # Pětadvacet, dvacetpět, and the first part of pětiletý.
    joined_numbers=rf"({_ANY}|jedn)(?:a?({_ANY})(?:\w+[ýí]|krát)?|o?(?:{_COUNTED})\w*[ýí])",
)
MEANINGS = Meanings(
    _VALUES,
    negating_words=frozenset(["bez", "aniž", "ne", "nikoli", "nikoliv"]),
    negative_senses=frozenset(
        """odmítnout odmítat zakázat zakazovat zákaz popřít popírat chybět postrádat selhat zabránit
        bránit vyhnout vyhýbat přestat zamítnout vyloučit vyloučený zakázaný zapomenout sotva stěží
        teprve až dokud jen pouze kromě mimo zdarma marně""".split()
    ),
    negative_prefixes=("ne", "bez"),
    opposites=opposed(
        """růst vzrůst narůst stoupnout stoupat zvýšit zvyšovat navýšit zvednout zvětšit nárůst
        zvýšení
        zdražit / klesnout klesat poklesnout snížit snižovat zmenšit pokles snížení zlevnit
        propadnout;
        otevřít otevírat otevřený odemknout / zavřít zavírat uzavřít zavřený uzavřený zamknout;
        koupit kupovat nakoupit nákup / prodat prodávat prodej; najít získat / ztratit;
        vyhrát zvítězit výhra vítězství / prohrát prohra porážka; zisk / ztráta;
        začít začínat zahájit začátek spustit / skončit končit ukončit přestat konec zastavit;
        přijít přijet přiletět dorazit příjezd přílet / odejít odjet odletět odjezd odlet;
        přijmout schválit / odmítnout zamítnout; povolit dovolit povolený / zakázat zakázaný;
        potvrdit přiznat / popřít vyvrátit; zapnout zapnutý / vypnout vypnutý; připojit / odpojit;
        přidat / odebrat odstranit ubrat; uložit / smazat vymazat;
        zlepšit zlepšení / zhoršit zhoršení;
        milovat / nenávidět; uspět úspěch úspěšný úspěšně / selhat selhání;
        pamatovat vzpomenout / zapomenout;
        poslat odeslat / dostat přijmout; dovoz / vývoz; posílit / oslabit; prodloužit / zkrátit;
        zrychlit / zpomalit; odsoudit / osvobodit zprostit; vložit vklad / vybrat výběr;
        přihlásit / odhlásit; nastoupit / vystoupit;
        dobrý dobře výborný skvělý / špatný špatně hrozný;
        velký obrovský / malý drobný; vysoký / nízký; dlouhý / krátký; starý / nový mladý;
        rychlý rychle / pomalý pomalu; levný / drahý; silný / slabý; těžký obtížný / lehký snadný;
        jednoduchý / složitý; teplý horký / studený chladný; bohatý / chudý; plný / prázdný;
        čistý / špinavý; suchý / mokrý vlhký; široký / úzký; hlasitý / tichý;
        veselý šťastný / smutný;
        zdravý / nemocný; pravda / lež; brzy dříve / pozdě později; před / po za; nad / pod;
        uvnitř dovnitř / venku ven; levý vlevo doleva / pravý vpravo doprava; nahoru / dolů;
        sever severní / jih jižní; východ východní / západ západní; horní / dolní spodní;
        první / poslední; příští další následující / minulý předchozí;
        více víc / méně míň; maximální / minimální;
        pozitivní kladný / negativní záporný; veřejný / soukromý; živý / mrtvý; ano / ne;
        válka / mír; povinný / dobrovolný volitelný; dočasný / trvalý; vnitřní / vnější;
        pro / proti; zobrazit ukázat / skrýt schovat; nahrát / stáhnout;
        vpřed dopředu / zpět dozadu;
        přiblížit / oddálit; pozastavit / pokračovat; vodorovný vodorovně / svislý svisle"""
    ),
    opposite_prefixes=opposed(
        """při / od ode; za / vy od ode; im / ex; - / de od; s / roz; nad / pod; vze / se;
        v / vy vý; maxi / mini"""
    ),
    quantifiers=opposed(
        """všechen všechno každý veškerý celý oba / některý několik někdo něco část / většina /
        málo menšina málokdo málokterý / polovina / mnoho mnohý hodně spousta;
        vždy vždycky pokaždé / někdy občas / zřídka málokdy výjimečně / často obvykle většinou
        pravidelně;
        všude / někde; zcela úplně / částečně zčásti trochu;
        nejméně alespoň aspoň minimálně / nejvýše nanejvýš maximálně nejvíce; jen pouze / také"""
    ),
    modal_words=table(
        """must: muset musit nutný nutno třeba potřeba povinný nezbytný určitě jistě;
        may: moci moct smět lze možný možno možná asi snad dovolit povolený;
        likely: pravděpodobně zřejmě nejspíš patrně"""
    ),
    forbidding_modals=frozenset(),
    light_words=frozenset("být mít stát dojít který co ten to tak svůj povinný schopný".split()),
    mutual_verbs=frozenset(
        """být potkat setkat sejít srazit sousedit hraničit podobat rovnat remizovat dohodnout
        spolupracovat rozvést seznámit hádat""".split()
    ),
    pronouns=table(
        """I: já mě mne mi mně mnou můj jsem bych;
        you: ty tě tebe ti tobě tebou tvůj vy vás vám vámi
        váš vaše vaši vaší vašeho vašemu vašem vaším vašich vašim vašimi jsi ses sis
        jste bys byste; we: my nás nám námi náš naše naši naší našeho našemu našem naším našich
        našim našimi jsme bychom;
        he it: on ho jeho jej mu jemu něj něho němu něm ním; she it: ona ji jí ni ní její;
        they: oni ony jich nich nim jim nimi jimi jejich ně"""
    ),
    about_translating="překl|přelož",
    telltale=r"[ěřů]|\b(?:se|jsem|jsme|jsou|pro|jako|byl[aoiy]?|kter\w+|co|také|není|když|nebo)\b",
    leading_words=tuple(
        "a i k o s u v z ve ze ke na do od po za pro při nad pod před přes mezi bez kvůli podle "
        "že aby nebo protože který která které".split()
    ),
    chatter=r"""
        \bpřeklad(?:u|em|y)?\b | \b(?:do\ češtiny|v\ češtině|z\ angličtiny)\b
        # Přeložit is also to move a meeting or a person, and to fold.
        | \bpřelož\w+(?:\W*:|\ (?:\w+\ ){0,3}(?:text|vět[auy]|slov[oa]|výraz|fráz|verz|jako\b))
        | \b(?:text|vět[auy]|slov[oa]|výraz|fráz|nemo?[hů]\w*u|nedokážu|neumím)\w*\ (?:\w+\ ){0,4}
          (?:ne)?přelož
        | ^\W*(?:česky|čeština|výstup|odpověď)\W*: | \b(?:zde|tady)\ (?:je|jsou|to\ m)[^.!?]{0,60}:
        | ^\W*(?:jistě|samozřejmě|ovšem|určitě)[!,.]\ (?:zde|tady|rád)
        | \bjazykový\ model\b | \bjako\ (?:ai|umělá\ inteligence)\b
        | \bdoufám,\ že\ (?:\w+\ ){1,2}pom | \bdejte\ (?:mi\ )?vědět,\ (?:pokud|jestli|zda)\b
        | (?:[(\[*]|[.!?"]\ )(?:poznámka|pozn\.|vysvětlení)[^.:]{0,15}:
        | \bnemo?[hů]\w+\ (?:\w+\ ){0,3}(?:pomoci|pomoct|vyhovět)\b
    """,
)
