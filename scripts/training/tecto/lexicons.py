"""Builds the valency lexicons: from PDT-Vallex, and from the counts of EngVallex's frames."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from sempos.languages.cs.words import SPELLINGS
from sempos.tecto.inventory import ACTANTS
from sempos.tecto.lexicon import Frame, Slot
from sempos.weights.loading import save_table
from training.tecto.gold import GoldSentence, json_lines

Entries = dict[str, list[Frame]]

_PHRASES = ("DPHR", "CPHR")
_NOT_IN_PHRASES = frozenset("a an the one's its his her their my your our ones s".split())
_CZECH_IDIOMS = """natáhnout: bačkora, brko; zaklepat: bačkora; hodit: flinta do žito, ručník do
    ring, za hlava; házet: flinta do žito, hrách na zeď, klacek pod noha; chodit: kolem kaše; nosit:
    dříví do les; dělat: z komár, z nouze ctnost; mazat: med kolem; věšet: bulík na nos; tahat: za
    nos, za nitka; vodit: za nos; lézt: na nerv, krk; mít: máslo na hlava, hluboko do kapsa, pod
    čepice, knedlík v krk, za lubem; přilévat: olej do oheň; přilít: olej do oheň; trefit: hřebík na
    hlavička; uhodit: hřebík na hlavička; strkat: hlava do písek; koupit: zajíc v pytel; kupovat:
    zajíc v pytel; malovat: čert na zeď; vzít: noha na rameno, roh, do zaječí; prásknout: do bota;
    zabít: dva moucha; utáhnout: opasek; utahovat: opasek; lámat: hlava; držet: palec, pěst, jazyk
    za zub; ztratit: hlava, nit; sypat: popel na hlava; plakat: nad mléko; nalít: čistý víno; dát:
    košem; přijít: na buben, k rozum; spadnout: z višeň, kámen z srdce; zatnout: zub, tipec"""
"""Everyday idioms, which a lexicon made on news lacks. Model-written."""
_PREPOSITIONAL_VERBS = """look after, take after, ask after, look into, bump into, see
    to, attend to, stumble upon, stumble across, dote on, frown on, frown upon, long for, fend for,
    vouch for, pick on, prey on, dwell on, marvel at, laugh at, stare at, cater to, tamper with"""
"""Their prepositions would pass for a time or a place. Model-written."""


def _czech_formeme(form: str) -> str:
    form = re.sub(r"-\d", "", form.lstrip(":"))
    if comparison := re.fullmatch(r"(?:\.a)?(\d)\[\{jako.*", form):
        return f"jako+{comparison[1]}"
    return {".s": "↓c"}.get(form, form)


def _czech_phrases(form: str) -> list[list[str]]:
    """From `na-1[hlava.S4]`, or from `do-1[{a,b,...}.2]` a phrase for each noun."""
    nouns = re.search(r"\{(.*?)\}", form)
    rest = re.sub(r"[.:][^,\[\]]*", "", form.replace(nouns[0], "") if nouns else form)
    words = re.findall(r"[^\W\d_]+", rest.lower())
    if nouns:
        return [[noun, *words] for noun in set(re.findall(r"[^\W\d_]+", nouns[1].lower()))]
    return [words] if words else []


def _czech_frame(entry: dict) -> Frame:
    frame = Frame(entry["id"], [])
    for slot in entry["slots"]:
        if slot["functor"] in _PHRASES:
            frame.phrases += sorted(p for form in slot["forms"] for p in _czech_phrases(form))
            frame.phrase_functor = slot["functor"]
        else:
            formemes = frozenset(map(_czech_formeme, slot["forms"])) - {"*", "="}
            is_obligatory = slot["obligatory"] and not slot.get("alternative")
            frame.slots.append(Slot(slot["functor"], is_obligatory, formemes))
    return frame


def _add_idiom(entries: Entries, verb: str, phrase: list[str]) -> None:
    is_known = any(set(p) <= set(phrase) for frame in entries[verb] for p in frame.phrases)
    if phrase and not is_known:
        actor = Slot("ACT", True, frozenset(["1", "n:subj"]))
        entries[verb].append(Frame(None, [actor], [phrase], "DPHR"))


def _inherit_prepositions(entries: Entries) -> None:
    """PDT-Vallex lists only the forms that it has met: *věřit v*, but not *uvěřit v*."""

    for verb, frames in entries.items():
        base = re.fullmatch("(?:u|po|za)(.{5,})", verb)
        of_base = entries.get(base[1], []) if base else []
        objects = (slot for frame in of_base for slot in frame.slots if slot.functor == "PAT")
        forms = {form for slot in objects for form in slot.formemes} - {"4"}
        for frame in frames:
            for i, slot in enumerate(frame.slots):
                if slot.functor == "PAT" and slot.formemes & forms and "4" not in slot.formemes:
                    prepositions = {form for form in forms if "+" in form}
                    frame.slots[i] = Slot("PAT", slot.is_obligatory, slot.formemes | prepositions)


def czech_lexicon(data: Path, gold_sentences: Sequence[GoldSentence]) -> Entries:
    """A frame is filed under each t-lemma that it has in the treebank, too."""
    used = defaultdict(set)
    for node in (
        node for gold_sentence in gold_sentences for node in gold_sentence.nodes if node.frame
    ):
        used[node.frame].add(node.t_lemma.lower())
    entries: Entries = defaultdict(list)
    for entry in json_lines(data / "deep/valency/pdt-vallex.jsonl"):
        if entry["id"] in used or not entry.get("replaced_by"):
            listed = {lemma.replace(" ", "_") for lemma in entry["lemma"].lower().split(", ")}
            for lemma in listed | used.get(entry["id"], set()):
                verb, mark, particle = lemma.partition("_")
                frames = entries[SPELLINGS.get(verb, verb) + mark + particle]
                frames += [] if any(f.id == entry["id"] for f in frames) else [_czech_frame(entry)]
    _inherit_prepositions(entries)
    for group in _CZECH_IDIOMS.split(";"):
        verb, phrases = group.split(":")
        for phrase in phrases.split(","):
            _add_idiom(entries, verb.strip(), phrase.split())
    return entries


def _english_frame(entry: dict, in_all: Counter[str], uses: int) -> Frame:
    """Its weights are naive Bayes over the forms of its children, among its verb's frames."""
    count, frame = entry["count"], Frame(entry["id"], [])
    for slot in entry["slots"]:
        functor, share = slot["functor"], (slot["count"] + 0.01) / (count + 0.01)
        if functor in _PHRASES and share > 0.5:
            said = (re.split("[_ ]", words.lower()) for words in slot.get("words", ()))
            phrases = ([word for word in words if word not in _NOT_IN_PHRASES] for words in said)
            frame.phrases = list(filter(None, phrases))
            # By the PDT manual, a light verb's noun is its object; "take into account" is an idiom.
            has_preposition = max(slot["forms"], key=slot["forms"].get, default="").endswith("+X")
            frame.phrase_functor = "DPHR" if has_preposition else functor
        elif share >= (0.15 if functor in ACTANTS else 0.85 if count > 4 else 2):
            usual = {form for form, n in slot["forms"].items() if n >= 0.03 * slot["count"]}
            # The counts take a passive's subject for a subject, and we take it for an object.
            usual -= set() if functor == "ACT" else {"n:subj"}
            formemes = frozenset(form for form in usual if form[0] != "#")
            frame.slots.append(Slot(functor, share >= 0.85, formemes))
    seen = _forms(entry)
    for form, total in in_all.items():
        ratio = (seen[form] + total / uses) / (count + 1) / (total / uses)
        frame.weights[form] = round(0.7 * math.log(ratio), 1)
    frame.weights = {cue: w for cue, w in frame.weights.items() if abs(w) > 0.3}
    frame.weights[""] = round(math.log(count + 0.2), 1)
    return frame


def _forms(entry: dict) -> Counter[str]:
    return sum((Counter(slot["forms"]) for slot in entry["slots"]), Counter())


def english_lexicon(data: Path) -> Entries:
    observed = defaultdict(list)
    for entry in json_lines(data / "deep/valency/engvallex-observed.jsonl"):
        observed[entry["lemma"].lower()].append(entry)
    entries: Entries = defaultdict(list)
    for lemma, rows in observed.items():
        rows = [row for row in rows if row["count"]] or rows
        in_all, uses = sum(map(_forms, rows), Counter()), sum(row["count"] for row in rows)
        telling = Counter({form: n for form, n in in_all.items() if n > 1 and form[0] != "#"})
        entries[lemma] = [
            _english_frame(row, telling if rows[1:] else Counter(), uses) for row in rows
        ]
    for roleset in json_lines(data / "deep/roles/propbank-rolesets.jsonl"):
        for alias, kind in roleset["aliases"]:
            verb, *phrase = alias.lower().split("_")
            if kind == "m" and verb in entries and verb != "be":
                _add_idiom(entries, verb, [word for word in phrase if word not in _NOT_IN_PHRASES])
    for verb, preposition in map(str.split, _PREPOSITIONAL_VERBS.split(",")):
        form = f"n:{preposition}+X"
        if not any(form in s.formemes for f in entries[verb] for s in f.slots):
            actor, patient = frozenset(["n:subj"]), frozenset([form])
            entries[verb].append(
                Frame(None, [Slot("ACT", True, actor), Slot("PAT", True, patient)])
            )
    return entries


def save_lexicon(entries: Entries, folder: Path) -> None:
    """Sets are sorted, so that the same data gives the same file."""

    def row(frame: Frame) -> list:
        slots = [(slot.functor, slot.is_obligatory, sorted(slot.formemes)) for slot in frame.slots]
        return [frame.id, slots, frame.phrases, frame.phrase_functor, frame.weights]

    table = {lemma: list(map(row, frames)) for lemma, frames in sorted(entries.items()) if frames}
    save_table(folder / "frames.json.gz", table)
