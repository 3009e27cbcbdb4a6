"""A parsed line that rules can edit, and the word forms that they put into it."""

from __future__ import annotations

import random
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from sempos import Sentence, Word
from sempos.common.plain_text import plain_text
from training.deep.examples import Span

Edit = dict[int, str]
"""New text for some words; an empty one deletes."""
CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM")
_INFLECTION = ("Case", "Number", "Gender", "Animacy", "Person", "Tense", "VerbForm", "Mood")
_INFLECTION += ("Polarity", "Degree", "Voice")
_FULL_FORMS = {"n't": "not", "ca": "can", "wo": "will", "'ll": "will", "'re": "are", "'m": "am"}
_FULL_FORMS |= {"'ve": "have"}
_VOCALISED = re.compile(r"[vf]|st|čt|sr|dv|tř|sv|šk|zp|měst")


def features(word: Word) -> dict[str, str]:
    return dict(pair.split("=") for pair in word.feats.split("|") if "=" in pair)


def groups(text: str) -> dict[str, list[str]]:
    """Reads "a b c; d e", with _ for a space, as each word's others."""
    others = defaultdict(list)
    for group in text.split(";"):
        members = [member.replace("_", " ") for member in group.split()]
        for member in members:
            others[member] += [other for other in members if other != member]
    return dict(others)


@dataclass
class Line:
    sentence: Sentence
    source: str | None = None
    paraphrases: list[Line] = field(default_factory=list)
    is_held_out: bool = False

    @property
    def words(self) -> list[Word]:
        return self.sentence.words

    @cached_property
    def forms(self) -> list[str]:
        return [plain_text(word.form) for word in self.words]

    def children(self, head: int, *relations: str) -> list[int]:
        return [
            i
            for i, word in enumerate(self.words)
            if word.head == head + 1 and (not relations or word.deprel.split(":")[0] in relations)
        ]

    def subtree(self, top: int) -> list[int]:
        found = [top]
        for i in found:
            found += self.children(i)
        return sorted(found)

    def phrase(self, top: int, edit: Edit | None = None) -> str | None:
        """An unbroken phrase with no punctuation, as it would stand inside a sentence."""
        span = self.subtree(top)
        if span[-1] - span[0] >= len(span) or any(self.words[i].upos == "PUNCT" for i in span):
            return None
        return self.stretch(span[0], span[-1] + 1, edit)

    def stretch(self, start: int, end: int, edit: Edit | None = None) -> str:
        outside = {i: "" for i in range(len(self.words)) if not start <= i < end}
        text = self.render((edit or {}) | outside, capitalise=False)[0]
        first = self.words[start]
        is_sentence_case = not start and first.lemma.islower() and first.upos != "PROPN"
        return text[:1].lower() + text[1:] if is_sentence_case else text

    def _pieces(self, edit: Edit) -> Iterator[tuple[range, str, bool]]:
        """The words, the text and the spacing of each token. An edited contraction is spelt out."""
        for form, start, end in self.sentence.tokens():
            is_spaced = self.words[end - 1].space_after
            if not edit.keys() & range(start, end):
                yield range(start, end), plain_text(form), is_spaced
                continue
            for i in range(start, end):
                own = self.forms[i]
                if end - start > 1:
                    own = _FULL_FORMS.get(own.lower(), own)
                is_joined = i + 1 < end and edit.get(i + 1, self.forms[i + 1]) in ("'s", "'d", "'")
                yield range(i, i + 1), edit.get(i, own), not is_joined if i + 1 < end else is_spaced

    def render(
        self, edit: Edit, marked: Collection[int] = (), capitalise: bool = True
    ) -> tuple[str, list[Span]]:
        """The edited text, and where the `marked` words are in it."""
        pieces = [list(piece) for piece in self._pieces(edit)]
        for before, piece in pairwise(pieces):
            if piece[0][0] in edit and piece[1]:
                before[1] = _before(before[1], piece[1], self.words[before[0][0]].upos)
        text, spans = "", []
        for indices, form, is_spaced in pieces:
            if form[:1] in tuple(",.!?;:") and edit.keys() & {indices[0], indices[0] - 1}:
                text = text.rstrip(" ,")
            if form and not (form == "," and not text):
                if any(i in marked for i in indices):
                    spans.append((len(text), len(text) + len(form)))
                text += form
            if is_spaced and text and text[-1] != " " and (form or text[-1] not in '"('):
                text += " "
        if capitalise and "".join(self.forms[:2]).lstrip('"')[:1].isupper():
            text = re.sub(r'^"?.', lambda start: start[0].upper(), text)
        return text.rstrip(), spans


def _before(word: str, following: str, upos: str) -> str:
    """*A* or *an*, *v* or *ve*, as the new word after it needs."""
    if word.lower() in ("a", "an") and upos == "DET":
        return word[0] + "n" * (following[0].lower() in "aeiou")
    if word.lower() in ("v", "ve") and upos == "ADP" and following[0].isalpha():
        return word[0] + "e" * bool(_VOCALISED.match(following.lower()))
    return word


class Inflector:
    """The forms that a corpus attests."""

    def __init__(self, words: Iterable[Word]) -> None:
        self._forms: dict[tuple[str, str], list[tuple[dict[str, str], str]]] = defaultdict(list)
        self._alike: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
        counts = Counter((w.lemma, w.upos, w.feats, w.form) for w in words if w.form.isalpha())
        for (lemma, upos, feats, form), count in counts.most_common():
            if form.islower() or upos == "PROPN":
                own = features(Word(form, lemma, upos, feats, 0, ""))
                self._forms[lemma.lower(), upos].append((own, form))
                if count > 2 and (upos != "PROPN" or form.istitle()):
                    self._alike[upos, feats].append((lemma, form))

    def form(self, lemma: str, like: Word, **changes: str | None) -> str | None:
        """`lemma` inflected as `like` is. A change to None leaves that feature free."""
        wanted = {name: value for name, value in features(like).items() if name in _INFLECTION}
        wanted = {
            name: set(value.split(",")) for name, value in (wanted | changes).items() if value
        }
        for own, form in self._forms.get((lemma.lower(), like.upos), ()):
            optional = ("Animacy", "Degree", "Voice", "Polarity")
            if all(
                values & set(own[name].split(",")) if name in own else name in optional
                for name, values in wanted.items()
            ) and (own.get("Polarity") == "Neg") == (wanted.get("Polarity") == {"Neg"}):
                if own.get("Degree", "Pos") in wanted.get("Degree", {"Pos"}):
                    return form
        return None

    def other_word(self, like: Word, chance: random.Random) -> str | None:
        """Another lemma in the same form, more often a common one."""
        if len(alike := self._alike.get((like.upos, like.feats), ())) < 5:
            return None
        lemma, form = alike[int(len(alike) * chance.random() ** 2)]
        return None if lemma[:4].lower() == like.lemma[:4].lower() else form
