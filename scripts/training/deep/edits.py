"""Rules that reword a line, and rules that put one error into it."""

from __future__ import annotations

import random
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import combinations, pairwise

from sempos import Word
from sempos.languages.cs.proofreading import address
from training.deep import words_cs, words_en
from training.deep.editing import CONTENT, Edit, Inflector, Line, features

ERRORS = (
    *("negation", "antonym", "number", "unit", "date", "name", "roles", "tense", "modality"),
    *("pronoun", "quantifier", "omission", "addition", "untranslated", "wrong-word", "chatter"),
)
_UNINFLECTED = ("ADV", "ADP", "PART", "SCONJ", "CCONJ", "SYM")
_OPTIONAL = ("obl", "advcl", "conj", "acl", "nmod", "appos")


class Editor:
    """The rules that both languages share. Each yields all the edits that it could make."""

    lists = words_en

    def __init__(
        self, inflector: Inflector, lines: Sequence[Line], antonyms: dict[str, list[str]]
    ) -> None:
        self.inflector, self._antonyms = inflector, antonyms
        self._foreign = [line.source for line in lines if line.source]
        self._adjuncts = [
            text
            for line in lines
            for i, word in enumerate(line.words)
            if word.deprel == "obl" and word.upos == "NOUN" and line.children(i, "case")
            if 2 <= len(line.subtree(i)) <= 6 and (text := line.phrase(i))
        ]
        self.chance = random.Random(0)

    def errors(self, kind: str, line: Line) -> list[Edit]:
        edits = [
            *self._swaps(line, self.lists.CONTRASTS.get(kind, {}), kind),
            *self._swapped_forms(line, self.lists.SWAPPED_FORMS.get(kind, {})),
            *getattr(self, kind.replace("-", "_"), lambda _: ())(line),
        ]
        return [e for e in edits if any(text != line.forms[i] for i, text in e.items())]

    def rewordings(self, line: Line) -> list[list[Edit]]:
        """The edits of each rule that applies."""
        by_rule = [
            self._swaps(line, self.lists.SYNONYMS, "synonym"),
            self._spellings(line),
            self._respellings(line),
            self._word_order(line),
            self._splices(line),
            self.voice(line),
        ]
        return [edits for edits in map(list, by_rule) if edits]

    def inflected(self, line: Line, i: int, lemma: str) -> str | None:
        word = line.words[i]
        is_bare = word.form.lower() == word.lemma.lower()
        if word.upos in _UNINFLECTED and is_bare:
            return lemma
        return self.inflector.form(lemma, word) or (lemma if is_bare and len(lemma) < 4 else None)

    def _swaps(self, line: Line, table: dict[str, list[str]], kind: str) -> Iterator[Edit]:
        for i, word in enumerate(line.words):
            is_counted = any(w.upos == "NUM" for w in line.words[max(0, i - 1) : i])
            is_counted |= word.upos == "SYM"
            if (kind == "unit" and not is_counted) or (word.upos == "PROPN" and kind != "date"):
                continue
            if word.upos == "ADP" and not self.may_swap_preposition(word):
                continue
            others = table.get(word.lemma.lower(), [])
            for lemma in self.chance.sample(others, len(others)):
                if form := self.inflected(line, i, lemma):
                    yield {i: form.capitalize() if word.form.istitle() else form}
                    break

    def may_swap_preposition(self, word: Word) -> bool:
        return word.lemma not in ("on", "off", "over") or word.deprel == "compound:prt"

    def _swapped_forms(self, line: Line, table: dict[str, list[str]]) -> Iterator[Edit]:
        for i, word in enumerate(line.words):
            if (others := table.get(word.form.lower())) and word.upos in ("PRON", "DET", "AUX"):
                if word.form.lower() != "you" or word.deprel == "nsubj":
                    yield {i: self.chance.choice(others)}

    def _spelt(self, value: int) -> str | None:
        if value <= 20:
            return self.lists.NUMBER_WORDS[value]
        return self.lists.TENS[value // 10 - 3] if value < 100 and value % 10 == 0 else None

    def _spellings(self, line: Line) -> Iterator[Edit]:
        """Digits for a number's word, the reverse, and a unit's symbol."""
        values = {self._spelt(value): value for value in range(2, 100)}
        for i, word in enumerate(line.words):
            if word.upos == "NUM" and word.lemma in values and word.deprel.startswith("nummod"):
                yield {i: str(values[word.lemma])}
            elif word.form.isdecimal() and word.deprel.startswith("nummod") and word.space_after:
                is_alone = not i or (
                    line.words[i - 1].space_after and line.words[i - 1].upos != "NUM"
                )
                if is_alone and int(word.form) > 4 and (spelt := self._spelt(int(word.form))):
                    yield {i: spelt}
            elif word.lemma in self.lists.SHORT_UNITS and line.forms[i - 1][-1].isdigit():
                yield {i: self.lists.SHORT_UNITS[word.lemma]}

    def _respellings(self, line: Line) -> Iterator[Edit]:
        text, spans = line.render({}, range(len(line.words)))
        tokens = list(zip(line.sentence.tokens(), spans, strict=False))
        for pattern, replacement in self.lists.RESPELLINGS:
            if match := re.search(pattern, text):
                hit = [t for t in tokens if t[1][0] < match.end() and match.start() < t[1][1]]
                start, end = hit[0][1][0], hit[-1][1][1]
                new = (
                    text[start : match.start()]
                    + match.expand(replacement)
                    + text[match.end() : end]
                )
                yield _replacing(range(hit[0][0][1], hit[-1][0][2]), new)

    def _word_order(self, line: Line) -> Iterator[Edit]:
        """Two conjuncts change places, or an opening adverbial moves to the end."""
        words = line.words
        for i, word in enumerate(words):
            if word.deprel == "conj" and word.head == i - 1 > 1 and words[i - 1].upos == "CCONJ":
                if len(line.subtree(i)) == 2 and word.upos == words[i - 2].upos != "VERB":
                    yield {i: line.forms[i - 2], i - 2: line.forms[i]}
            if word.deprel == "obl" and not words[word.head - 1].head and words[-1].form == ".":
                span = line.subtree(i)
                if span[0] == 0 and (text := line.phrase(i)) and self.may_lead(line, span[-1] + 1):
                    if not line.children(word.head - 1, "conj", "ccomp", "advcl"):
                        last = len(words) - 2
                        yield dict.fromkeys(span, "") | {last: f"{line.forms[last]} {text}"}

    def may_lead(self, line: Line, i: int) -> bool:
        return True

    def _splices(self, line: Line) -> Iterator[Edit]:
        """A stretch of a paraphrase between shared words, where no content moves in or out."""
        for other in line.paraphrases:
            blocks = SequenceMatcher(None, line.forms, other.forms, autojunk=False).get_opcodes()
            for operation, start, end, other_start, other_end in blocks:
                if operation != "replace" or max(end - start, other_end - other_start) > 6:
                    continue
                own, new = (
                    _lemmas(line.words[start:end]),
                    _lemmas(other.words[other_start:other_end]),
                )
                own_rest = _lemmas(line.words[:start] + line.words[end:])
                new_rest = _lemmas(other.words[:other_start] + other.words[other_end:])
                parts = line.words[start:end], other.words[other_start:other_end]
                if own and new and abs(len(own) - len(new)) < 2 and _fit_alike(*parts):
                    if not (own & new_rest or new & own_rest):
                        yield _replacing(range(start, end), other.stretch(other_start, other_end))

    def voice(self, line: Line) -> Iterator[Edit]:
        """The same roles in another order."""
        yield from ()

    def grammar(self, line: Line) -> Iterator[Edit]:
        """The right word in a wrong form."""
        yield from ()

    def agreement(self, line: Line) -> Iterator[Edit]:
        """An attribute or a predicate in another gender than its noun."""
        yield from ()

    def predicate_agreement(self, line: Line) -> Iterator[Edit]:
        for edit in self.agreement(line):
            if any(
                line.children(i, "nsubj") and line.children(i, "aux", "cop", "obj") for i in edit
            ):
                yield edit

    def register(self, line: Line) -> Iterator[Edit]:
        """The familiar address for the polite one."""
        yield from ()

    def spelling(self, line: Line) -> Iterator[Edit]:
        """A letter lost, doubled, or from elsewhere in the word."""
        for i, form in enumerate(line.forms):
            if len(form) > 5 and form.isalpha() and form.islower():
                k = self.chance.randrange(2, len(form))
                yield {
                    i: form[:k]
                    + self.chance.choice(["", form[k] + form[1], form[0]])
                    + form[k + 1 :]
                }

    def swapped_numbers(self, line: Line) -> Iterator[Edit]:
        counts = [i for i, word in enumerate(line.words) if word.deprel.startswith("nummod")]
        for first, second in pairwise(counts):
            forms = line.forms[first], line.forms[second]
            if line.words[first].head != line.words[second].head and forms[0] != forms[1]:
                yield {first: forms[1], second: forms[0]}

    def antonym(self, line: Line) -> Iterator[Edit]:
        for edit in self._swaps(line, self._antonyms, "antonym"):
            if all(line.words[i].upos in ("ADJ", "ADV", "VERB", "NOUN") for i in edit):
                yield edit

    def number(self, line: Line) -> Iterator[Edit]:
        for i, form in enumerate(line.forms):
            if form[0].isdigit() and not _is_date(line, i):
                place = self.chance.choice([k for k, c in enumerate(form) if c.isdigit()])
                digit = str(self.chance.randint(1, 9))
                wrong = [form[:place] + digit + form[place + 1 :]] * 3
                if form.isdecimal():
                    wrong += [form + "0", str(int(form[::-1]))]
                yield {i: self.chance.choice(wrong)}

    def date(self, line: Line) -> Iterator[Edit]:
        for i, form in enumerate(line.forms):
            if form.isdecimal() and _is_date(line, i):
                yield {i: str(abs(int(form) + self.chance.choice([-10, -3, -2, -1, 1, 2])) or 4)}

    def name(self, line: Line) -> Iterator[Edit]:
        for i, word in enumerate(line.words):
            is_date = word.lemma.lower() in self.lists.CONTRASTS["date"]
            if word.upos == "PROPN" and word.form.istitle() and not is_date:
                if form := self.inflector.other_word(word, self.chance):
                    yield {i: form}

    def wrong_word(self, line: Line) -> Iterator[Edit]:
        kinds = self.chance.choice([["NOUN"], ["NOUN"], ["VERB"], ["ADJ"]])
        places = [i for i, w in enumerate(line.words) if w.upos in kinds and len(w.lemma) > 3]
        for i in self.chance.sample(places, min(2, len(places))):
            if form := self.inflector.other_word(line.words[i], self.chance):
                yield {i: form}

    def role_phrase(self, line: Line, top: int, takes_role_of: int) -> str | None:
        return line.phrase(top)

    def roles(self, line: Line) -> Iterator[Edit]:
        """Two participants change places: subject and object, or where from and where to."""
        for verb, word in enumerate(line.words):
            pairs = [
                (subject, other)
                for subject in line.children(verb, "nsubj")
                for other in line.children(verb, "obj", "iobj")
                if word.upos == "VERB" and self.may_be_subject(line, other, subject, verb)
            ]
            for first, second in pairs:
                texts = self.role_phrase(line, second, first), self.role_phrase(line, first, second)
                if all(texts):
                    yield _replacing(line.subtree(first), texts[0]) | _replacing(
                        line.subtree(second), texts[1]
                    )
        names = [
            i
            for i, word in enumerate(line.words)
            if word.upos in ("PROPN", "NOUN")
            and word.deprel.startswith(("obl", "nmod", "obj", "nsubj"))
            if not line.children(i, "flat", "compound", "amod", "conj", "nummod")
        ]
        for first, second in pairwise(names):
            a, b = line.words[first], line.words[second]
            if a.upos == b.upos and (a.upos == "PROPN" or a.head == b.head):
                forms = self.inflected(line, first, b.lemma), self.inflected(line, second, a.lemma)
                if all(forms):
                    yield {first: forms[0], second: forms[1]}

    def may_be_subject(self, line: Line, other: int, subject: int, verb: int) -> bool:
        words = line.words[other], line.words[subject]
        return all(word.upos in ("NOUN", "PROPN") for word in words) and (
            len({features(word).get("Number") for word in words}) == 1
        )

    def omission(self, line: Line) -> Iterator[Edit]:
        for i, word in enumerate(line.words):
            if word.deprel.partition(":")[0] in _OPTIONAL and word.upos in CONTENT:
                span = line.subtree(i)
                is_whole = span[-1] - span[0] < len(span) and '"' not in [
                    line.forms[k] for k in span
                ]
                if is_whole and 2 <= len(span) <= 0.6 * len(line.words):
                    yield dict.fromkeys(span, "")

    def addition(self, line: Line) -> Iterator[Edit]:
        if line.forms[-1] in ".!?" and line.words[-2].upos != "PUNCT" and self._adjuncts:
            last = len(line.words) - 2
            yield {last: f"{line.forms[last]} {self.chance.choice(self._adjuncts)}"}

    def untranslated(self, line: Line) -> Iterator[Edit]:
        """A word or two from about the same place in the source."""
        source = line.source or self.chance.choice(self._foreign)
        words = re.findall(r"[\u4e00-\u9fff]{2}|\b[^\W\dA-Z\u4e00-\u9fff]{4,}\b", source)
        for i, word in enumerate(line.words):
            if word.upos in ("NOUN", "VERB", "ADJ") and words:
                place = i * len(words) // len(line.words)
                if (text := words[place])[:4] not in " ".join(line.forms).lower():
                    yield {i: text}

    def chatter(self, line: Line) -> Iterator[Edit]:
        first, last = line.forms[0], len(line.words) - 1
        yield {0: f"{self.chance.choice(_remarks(self.lists.PREAMBLES))} {first}"}
        yield {last: f"{line.forms[last]} {self.chance.choice(_remarks(self.lists.NOTES))}"}


class EnglishEditor(Editor):
    def inflected(self, line: Line, i: int, lemma: str) -> str | None:
        word = line.words[i]
        if word.upos in ("DET", "AUX", "PRON", "NUM") and word.form.lower() == word.lemma:
            return lemma
        return super().inflected(line, i, lemma)

    def negation(self, line: Line) -> Iterator[Edit]:
        for i, word in enumerate(line.words):
            own, head = features(word), word.head - 1
            if (
                word.lemma in ("not", "never")
                and line.forms[min(i + 1, len(line.words) - 1)] != "only"
            ):
                verb = line.words[head]
                if line.words[i - 1].lemma == "do" and i and verb.upos == "VERB":
                    support = line.words[i - 1]
                    like = Word("", "", "VERB", support.feats, 0, "")
                    if form := self.inflector.form(verb.lemma, like):
                        yield {i - 1: "", i: "", head: form}
                else:
                    yield {i: ""}
            elif word.lemma == "no" and word.deprel == "det":
                yield {i: "some"}
            elif own.get("VerbForm") == "Fin" and word.form.isalpha() and line.forms[-1] != "?":
                verb = i if word.upos == "VERB" else head
                if any(line.words[k].lemma in ("not", "never") for k in line.children(verb)):
                    continue
                short = self.chance.random() < 0.3 and word.form not in ("am", "will", "may", "can")
                if word.upos == "AUX" or word.lemma == "be":
                    yield {i: word.form + ("n't" if short else " not")}
                else:
                    support = "does" if word.form.endswith("s") else "do"
                    support = "did" if own.get("Tense") == "Past" else support
                    yield {i: support + ("n't " if short else " not ") + word.lemma}

    def tense(self, line: Line) -> Iterator[Edit]:
        swapped = {"is": "was", "are": "were", "was": "will be", "were": "will be", "did": "will"}
        for i, word in enumerate(line.words):
            own, following = features(word), line.words[min(i + 1, len(line.words) - 1)]
            if word.form in swapped and following.lemma != "not" and line.forms[-1] != "?":
                yield {i: swapped[word.form]}
            elif (
                word.upos == "VERB" and own.get("VerbForm") == "Fin" and own.get("Tense") == "Past"
            ):
                yield {i: f"will {word.lemma}"}
            elif word.lemma == "will" and following.upos == "VERB":
                if past := self.inflector.form(
                    following.lemma, following, VerbForm="Fin", Tense="Past"
                ):
                    yield {i: "", i + 1: past}

    def _passive(self, line: Line) -> Iterator[tuple[int, int, int, str]]:
        for verb, word in enumerate(line.words):
            own = features(word)
            if word.upos == "VERB" and own.get("Tense") == "Past" and own.get("VerbForm") == "Fin":
                like = Word("", "", "VERB", "Tense=Past|VerbForm=Part", 0, "")
                participle = self.inflector.form(word.lemma, like)
                for subject in line.children(verb, "nsubj"):
                    for other in line.children(verb, "obj"):
                        are_nouns = {line.words[k].upos for k in (subject, other)} <= {
                            "NOUN",
                            "PROPN",
                        }
                        if are_nouns and participle and line.phrase(subject) and line.phrase(other):
                            if word.lemma != "have" and not line.children(verb, "conj", "xcomp"):
                                yield subject, verb, other, participle

    def voice(self, line: Line) -> Iterator[Edit]:
        for subject, verb, other, participle in self._passive(line):
            be = "were" if "Plur" in line.words[other].feats else "was"
            yield (
                _replacing(line.subtree(subject), line.phrase(other))
                | {verb: f"{be} {participle} by"}
                | _replacing(line.subtree(other), line.phrase(subject))
            )

    def roles(self, line: Line) -> Iterator[Edit]:
        yield from super().roles(line)
        for subject, verb, _, participle in self._passive(line):
            yield {
                verb: f"{'were' if 'Plur' in line.words[subject].feats else 'was'} {participle} by"
            }


class CzechEditor(Editor):
    lists = words_cs

    def inflected(self, line: Line, i: int, lemma: str) -> str | None:
        word = line.words[i]
        is_agreed_with = line.children(i, "amod", "det", "nummod", "acl", "cop")
        if word.upos in ("NOUN", "PROPN") and not is_agreed_with and word.deprel != "nsubj":
            if form := self.inflector.form(lemma, word, Gender=None, Animacy=None):
                return form
        return super().inflected(line, i, lemma)

    def may_swap_preposition(self, word: Word) -> bool:
        return word.lemma in ("nad", "pod")

    def may_lead(self, line: Line, i: int) -> bool:
        """A clitic cannot start the sentence."""
        return line.words[i].upos not in ("AUX", "PRON", "CCONJ")

    def negation(self, line: Line) -> Iterator[Edit]:
        if any("PronType=Neg" in word.feats for word in line.words):
            return
        for i, word in enumerate(line.words):
            form, own = word.form.lower(), features(word)
            is_clitic = word.deprel == "aux" and own.get("Tense") != "Fut"
            if word.upos in ("VERB", "AUX") and not is_clitic and not line.children(i, "cop"):
                if own.get("Polarity") == "Neg" and form.startswith("ne"):
                    yield from [{i: "je" if form == "není" else form[2:]}] * 3
                elif own.get("VerbForm") != "Inf" and own.get("Polarity") == "Pos":
                    yield {i: "není" if form == "je" else "ne" + form}
            elif word.upos in ("ADJ", "ADV") and own.get("Polarity") == "Neg" and form[:3] != "nej":
                yield {i: form.removeprefix("ne")}

    def tense(self, line: Line) -> Iterator[Edit]:
        for i, word in enumerate(line.words):
            own = features(word)
            verb = i if word.upos == "VERB" else word.head - 1
            if (
                word.deprel == "aux"
                or word.upos not in ("VERB", "AUX")
                or line.children(verb, "aux")
            ):
                continue
            if own.get("Tense") == "Past":
                tense = "Fut" if word.lemma == "být" else "Pres"
                free = dict.fromkeys(("Gender", "Animacy"))
                changes = {"Tense": tense, "VerbForm": "Fin", "Person": "3", "Mood": "Ind", **free}
                if form := self.inflector.form(word.lemma, word, **changes):
                    yield {i: form}
            elif own.get("Person") == "3":
                for subject in line.children(verb, "nsubj"):
                    agreeing = {
                        n: features(line.words[subject]).get(n) for n in ("Gender", "Animacy")
                    }
                    changes = {"Tense": "Past", "VerbForm": "Part", "Person": None, "Mood": None}
                    if agreeing["Gender"]:
                        if form := self.inflector.form(word.lemma, word, **changes, **agreeing):
                            yield {i: form}

    def grammar(self, line: Line) -> Iterator[Edit]:
        for i, word in enumerate(line.words):
            has_subject = word.upos == "VERB" and line.children(i, "nsubj")
            if word.deprel == "amod" or line.children(i, "case"):
                change = {"Case": self.chance.choice(["Nom", "Gen", "Dat", "Acc", "Loc", "Ins"])}
            elif has_subject and "Gender" in word.feats:
                change = {"Gender": self.chance.choice(["Masc", "Fem", "Neut"]), "Animacy": None}
            else:
                continue
            if (form := self.inflector.form(word.lemma, word, **change)) not in (
                None,
                word.form.lower(),
            ):
                yield {i: form}

    def agreement(self, line: Line) -> Iterator[Edit]:
        for i, word in enumerate(line.words):
            has_subject = any(line.words[k].upos == "NOUN" for k in line.children(i, "nsubj"))
            if not (has_subject or word.deprel == "amod"):
                continue
            gender, edit = self.chance.choice(["Masc", "Fem", "Neut"]), {}
            for k in (i, *line.children(i, "aux", "cop")):
                if "Gender" in (own := line.words[k]).feats:
                    edit[k] = self.inflector.form(own.lemma, own, Gender=gender, Animacy=None)
            if edit and all(form and form != line.forms[k].lower() for k, form in edit.items()):
                yield edit

    def register(self, line: Line) -> Iterator[Edit]:
        edit = {}
        for i, word in ((i, w) for i, w in enumerate(line.words) if address(w) == "polite"):
            pronoun = {
                "vy": "ty",
                "vás": "tě",
                "vám": "ti",
                "vámi": "tebou",
                "váš": "tvůj",
                "vaše": "tvoje",
            }
            edit[i] = pronoun.get(word.form.lower()) or self.inflector.form(
                word.lemma, word, Number="Sing"
            )
        if edit and all(text and text != line.forms[i].lower() for i, text in edit.items()):
            yield edit

    def pronoun(self, line: Line) -> Iterator[Edit]:
        """The person of a verb whose subject is dropped."""
        for i, word in enumerate(line.words):
            own = features(word)
            if word.upos == "VERB" and own.get("Mood") == "Ind" and not line.children(i, "nsubj"):
                if person := {"1": self.chance.choice("23"), "2": "1"}.get(own.get("Person", "")):
                    if form := self.inflector.form(word.lemma, word, Person=person):
                        yield {i: form}

    def may_be_subject(self, line: Line, other: int, subject: int, verb: int) -> bool:
        genders = {features(line.words[i]).get("Gender") for i in (other, subject)}
        agrees = len(genders) == 1 or "Gender" not in line.words[verb].feats
        return agrees and super().may_be_subject(line, other, subject, verb)

    def role_phrase(self, line: Line, top: int, takes_role_of: int) -> str | None:
        case = features(line.words[takes_role_of]).get("Case")
        agreeing = [top, *line.children(top, "amod", "det", "flat")]
        edit = {
            i: self.inflector.form(line.words[i].lemma, line.words[i], Case=case) for i in agreeing
        }
        return line.phrase(top, edit) if case and all(edit.values()) else None

    def _word_order(self, line: Line) -> Iterator[Edit]:
        """Any two phrases of a verb change places, unless only their order tells their roles."""
        yield from super()._word_order(line)
        for verb in (i for i, word in enumerate(line.words) if word.upos == "VERB"):
            phrases = [
                i
                for i in line.children(verb, "nsubj", "obj", "obl")
                if line.words[i].upos in ("NOUN", "PROPN") and line.phrase(i)
            ]
            for first, second in combinations(phrases, 2):
                if {line.words[i].deprel for i in (first, second)} != {"nsubj", "obj"}:
                    swapped = _replacing(line.subtree(first), line.phrase(second))
                    yield swapped | _replacing(line.subtree(second), line.phrase(first))

    def _case_marked(self, line: Line) -> Iterator[tuple[int, int, int]]:
        for verb in range(len(line.words)):
            for subject in line.children(verb, "nsubj"):
                for other in line.children(verb, "obj"):
                    if {line.words[i].upos for i in (subject, other)} <= {"NOUN", "PROPN"}:
                        as_subject = self.role_phrase(line, other, subject)
                        if line.phrase(subject) and as_subject not in (None, line.phrase(other)):
                            yield subject, verb, other

    def voice(self, line: Line) -> Iterator[Edit]:
        """Subject and object change places but keep their cases."""
        for subject, _, other in self._case_marked(line):
            yield _replacing(line.subtree(subject), line.phrase(other)) | _replacing(
                line.subtree(other), line.phrase(subject)
            )

    def roles(self, line: Line) -> Iterator[Edit]:
        yield from super().roles(line)
        for subject, verb, other in self._case_marked(line):
            as_object = self.role_phrase(line, subject, other)
            if as_object and self.may_be_subject(line, other, subject, verb):
                yield _replacing(line.subtree(subject), as_object) | _replacing(
                    line.subtree(other), self.role_phrase(line, other, subject)
                )


EDITORS = {"cs": CzechEditor, "en": EnglishEditor}


def _replacing(span: Sequence[int], text: str) -> Edit:
    return dict.fromkeys(span, "") | {span[-1]: text}


def _lemmas(words: Sequence[Word]) -> set[str]:
    return {word.lemma.lower()[:5] for word in words if word.upos in CONTENT}


def _fit_alike(own: Sequence[Word], new: Sequence[Word]) -> bool:
    """A stretch can stand for another that has the same preposition and finite verb, or none."""

    def frame(words: Sequence[Word]) -> tuple[bool, bool, bool]:
        has_verb = any(word.upos in ("VERB", "AUX") for word in words)
        return words[0].upos == "ADP", words[-1].upos == "ADP", has_verb

    return frame(own) == frame(new)


def _remarks(text: str) -> list[str]:
    return re.split(r"[|\n]", text)


def _is_date(line: Line, i: int) -> bool:
    around = {word.lemma.lower() for word in line.words[max(0, i - 1) : i + 3]}
    names = words_cs.CONTRASTS["date"].keys() | words_en.CONTRASTS["date"].keys()
    return bool(re.fullmatch(r"(19|20)\d\d", line.forms[i]) or around & names)
