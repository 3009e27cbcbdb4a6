"""What a genitive or a possessive is to its noun: an owner, a content, an object or an actor."""

from __future__ import annotations

from sempos.tecto.draft import Draft, Node

_CONTAINERS = frozenset(
    """procento část počet řada většina množství skupina polovina třetina čtvrtina pětina desítka
    stovka tucet spousta dostatek nedostatek zbytek kus kousek tuna kilogram kilo gram litr metr
    kilometr hektar barel bušl unce libra sklenice sklenka láhev šálek hrnek balík balení krabice
    hromada dav tým soubor série sada dvojice trojice pár trocha hrstka menšina miliarda milión
    tisíc sto bilión #percnt""".split()
)
_TRANSITIVE = frozenset(
    """prodej výprodej nákup koupě odkup dovoz vývoz odvoz export import transport přeprava převod
    přenos přesun výměna změna přeměna úprava oprava příprava správa obnova podpora ochrana záchrana
    obrana kontrola výběr sběr nábor rozbor výzkum průzkum analýza studium test zkouška odhad
    výpočet zákaz návrh nabídka dodávka objednávka prohlídka návštěva oslava kritika reforma rozvoj
    výroba tvorba těžba léčba volba výstavba přestavba stavba údržba platba dražba obhajoba výplata
    úhrada náhrada spotřeba potřeba ztráta emise revize prevence chov výuka výchova výcvik výklad
    překlad popis zápis podpis tisk vražda krádež únos pronájem úklid montáž obsluha
    výrobce prodejce zástupce správce tvůrce vůdce dovozce vývozce dopravce příjemce zastánce
    rozvoz příjem znalost odpis záznam odpůrce obhájce ochránce nájemce dárce znalec příznivec
    producent distributor kritik šéf vedoucí manažer trenér autor autorka""".split()
)
"""Actions, and those who do them, whose genitive is the verb's object."""
_TRANSITIVE_ENDINGS = ("ání", "ení", "ění", "utí", "ití", "etí", "ytí", "ace", "kce")
_AGENT_ENDINGS = ("tel", "telka", "átor", "átorka")
_INTRANSITIVE = frozenset(
    """růst nárůst vzrůst vzestup pokles pád propad úbytek úpadek krach kolaps bankrot rozpad vznik
    zánik vývoj pohyb výkyv tok příliv odliv chod příchod odchod vstup nástup návrat příjezd odjezd
    přílet odlet útěk pobyt výskyt existence přítomnost účast smrt život výbuch stávka vliv dopad
    účinek působení fungování chování selhání trvání vítězství úspěch neúspěch reakce rezignace
    činnost práce spolupráce snaha úsilí souhlas nesouhlas zájem názor postoj obava protest útok
    boj odpor pokus odpověď žádost stížnost tvrzení vyjádření vystoupení zasedání setkání
    schůzka""".split()
)
"""Nouns whose genitive can only be the verb's subject."""
_ACTS = frozenset(
    """rozhodnutí prohlášení oznámení sdělení doporučení očekávání mínění přání jednání usnesení
    návrh nabídka odhad plán požadavek slib výrok projev pomoc podpora návštěva analýza průzkum
    výzkum studie zpráva příkaz rozsudek představa zkušenost""".split()
)
"""Nouns whose genitive is the subject if it is a person or a body, and else may be the object."""
_BODIES = frozenset(
    """vláda soud parlament sněmovna senát ministerstvo úřad rada komise výbor policie armáda strana
    společnost firma podnik banka agentura organizace""".split()
)
_NO_ACTIONS = frozenset(
    """situace generace organizace asociace federace nadace obligace populace civilizace delegace
    funkce sekce frakce kolekce oddělení sdružení přítel přítelkyně obyvatel hotel kostel""".split()
)
"""They only end like one."""


def _can_act(node: Node) -> bool:
    is_person = node.feats.get("Animacy") == "Anim" or "Poss" in node.feats
    return is_person or node.upos == "PROPN" or node.lemma in _BODIES


def _functor(node: Node, head: Node) -> str:
    noun, is_possessive = head.t_lemma.lower(), "Poss" in node.feats
    if noun in _CONTAINERS or ".quant" in (head.sempos or ""):
        return "APP" if is_possessive else "MAT"
    if noun in _INTRANSITIVE or (noun in _ACTS and _can_act(node)):
        return "ACT"
    is_derived = noun.endswith(_TRANSITIVE_ENDINGS + _AGENT_ENDINGS) and noun not in _NO_ACTIONS
    return "PAT" if is_derived or noun in _TRANSITIVE else "APP"


def split_attributes(draft: Draft) -> None:
    """The labeller's training data has RSTR for most of these."""
    for node in draft.nodes():
        if node.functor != "RSTR" or not node.sempos or node.sempos[0] != "n":
            continue
        head = node.governor()
        first = node.parent.first_member() if node.is_member else node
        is_genitive = node.feats.get("Case") == "Gen" or "Abbr" in node.feats
        is_bare = node.relation == "nmod" and not (node.aux or first.aux)
        if "Poss" in node.feats or (is_genitive and is_bare and node.order > head.order):
            node.functor = _functor(node, head)
