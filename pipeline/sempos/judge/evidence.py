"""What speaks for a suspect and against it: the encoder, the links, the source and the line."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial

from sempos.comparison.comparisons import Comparison
from sempos.comparison.lemmas import load_lemmas
from sempos.comparison.passages import Passage
from sempos.comparison.vocabulary import Vocabulary, forms_of
from sempos.data.offsets import Span
from sempos.judge.doubts import NEVER
from sempos.judge.encoder.network import COST, ERROR, FATAL, MAJOR, REFERENCE_FATAL
from sempos.judge.inspection import Inspection, are_of_one_error
from sempos.judge.rules.lines import size_of
from sempos.judge.rules.proofreading import unknown_words
from sempos.judge.suspects import Suspect, touch

FALSE_ALARMS = "false alarms"
Evidence = dict[str, float]
"""By name. What is not known, such as all about a source that was not given, is left out or NaN."""
_Columns = dict[str, list[float]]
_CLASSES = {"NOUN": 1, "PROPN": 2, "ADJ": 3, "ADV": 4, "VERB": 5, "NUM": 6}
_MOST_NEIGHBOURS = 40


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values) if values else math.nan


def _columns(inspection: Inspection) -> tuple[_Columns, _Columns]:
    """By word, of the translation and of its anchor. Each rises with the doubt."""
    said, wanted, _ = inspection.readings
    first = {
        "fatal": inspection.doubts[0].fatal,
        "error": inspection.doubts[0].error,
        "major": said.outputs[:, MAJOR],
        "cost": said.outputs[:, COST],
        "unlike": -said.likeness.mean(1),
    }
    second = {"lost": inspection.doubts[1].fatal, "anchor unlike": -wanted.likeness.mean(1)}
    if said.by_source and wanted.by_source:
        first["fatal by source"] = said.by_source.outputs[:, FATAL]
        first["error by source"] = said.by_source.outputs[:, ERROR]
        first["unlike source"] = -said.by_source.likeness.mean(1)
        second["reference's own"] = wanted.by_source.outputs[:, FATAL]
        second["reference unlike source"] = -wanted.by_source.likeness.mean(1)
    return {n: v.tolist() for n, v in first.items()}, {n: v.tolist() for n, v in second.items()}


def _over(place: str, columns: _Columns, words: slice) -> Evidence:
    evidence = {}
    for name, values in columns.items():
        if there := values[words]:
            evidence[f"{place} highest {name}"], evidence[f"{place} mean {name}"] = (
                max(there),
                _mean(there),
            )
    return evidence


def _of_line(inspection: Inspection, columns: tuple[_Columns, _Columns]) -> Evidence:
    comparison, (said, _, original) = inspection.comparison, inspection.readings
    line = comparison.translation
    evidence = {
        "has reference": bool(comparison.reference),
        "has source": bool(comparison.source),
        "source has trees": bool(comparison.source and comparison.source.has_trees),
        "has cases": line.language.has_cases,
        "line words": len(said.words),
        "line length ratio": size_of(line) / size_of(comparison.anchor),
        "line protected": len(line.protected) + len(comparison.anchor.protected),
        "line has a sure fault": any(suspect.is_sure for suspect in inspection.suspects),
        "line is closed": line.plain.rstrip("\"')").endswith((".", "!", "?")),
        "line unknown words": len(line.prepared(unknown_words)),
        "line suspects": sum(not s.is_by_encoder for s in inspection.suspects) / len(said.words),
        "line highest source lost": float(original.outputs[:, REFERENCE_FATAL].max())
        if original
        else math.nan,
    }
    return (
        evidence | _over("line", columns[0], slice(None)) | _over("line", columns[1], slice(None))
    )


def _of_passage(
    inspection: Inspection, columns: tuple[_Columns, _Columns], passage: Passage
) -> Evidence:
    said, wanted = inspection.doubts
    words = said.words.within(passage.said.span), wanted.words.within(passage.wanted.span)
    evidence = _over("passage", columns[0], words[0]) | _over("passage", columns[1], words[1])
    evidence["passage words"] = max(side.stop - side.start for side in words)
    if inspection.comparison.anchor.has_trees:
        links = [similarity for _, _, similarity in inspection.comparison.links_in(passage)]
        nodes = len(passage.said.nodes) + len(passage.wanted.nodes)
        evidence["passage shared"] = 2 * links.count(1) / max(1, nodes)
        evidence["passage unshared"] = nodes - 2 * links.count(1)
        evidence["passage unlinked"] = nodes - 2 * sum(links)
        evidence["passage surplus"] = len(passage.said.nodes) - len(passage.wanted.nodes)
    return evidence


def _weakest_link(comparison: Comparison | None, span: Span) -> float:
    if not (comparison and comparison.anchor.has_trees):
        return math.nan
    nodes = {word.node for word in comparison.translation.prepared(Vocabulary).within(span)}
    links = (comparison.partners.get(node, (0, 0.0))[1] for node in nodes if node is not None)
    return min(links, default=math.nan)


def _of_words(inspection: Inspection, span: Span) -> Evidence:
    comparison = inspection.comparison
    line, lemmas = comparison.translation, load_lemmas(comparison.translation.language.code)
    words = line.prepared(Vocabulary).within(span)[:_MOST_NEIGHBOURS]
    original = comparison.source.prepared(forms_of) if comparison.source else set()
    return {
        "words": len(words),
        "capitals": _mean([word.word.form[0].isupper() for word in words]),
        "word class": max((_CLASSES.get(word.word.upos, 0) for word in words), default=0),
        "rarity": max((lemmas.entry(word.lemma).weight for word in words), default=0),
        "as in source": _mean([word.form in original for word in words]),
        "as in anchor": _mean(
            [word.form in comparison.anchor.prepared(forms_of) for word in words]
        ),
        "link": _weakest_link(comparison, span),
        "source link": _weakest_link(inspection.by_source, span),
    }


def _of_suspect(
    inspection: Inspection, suspect: Suspect, neighbours: Sequence[Suspect]
) -> Evidence:
    touching = [other for other in neighbours if other is not suspect and touch(suspect, other)]
    evidence = {
        f"rule {suspect.rule}": 1.0,
        f"kind {suspect.kind}": 1.0,
        "by encoder": suspect.is_by_encoder,
        "strength": suspect.strength,
        "extent": suspect.extent,
        "other rules there": sum(
            not (s.is_by_encoder or s.extent or s.is_clearance) for s in touching
        ),
        "is cleared": any(other.is_clearance for other in touching),
    }
    if inspection.by_source:
        evidence["only by source"] = suspect.source_span is not None and not suspect.anchor_span
        agrees = any(are_of_one_error(suspect, witness) for witness in inspection.witnesses)
        evidence["source agrees"] = agrees and not evidence["only by source"]
    return evidence | (_of_words(inspection, suspect.span) if suspect.span else {})


def evidence_of(inspection: Inspection) -> list[Evidence]:
    """For each suspect."""
    if not inspection.suspects:
        return []
    comparison, (said, wanted), columns = (
        inspection.comparison,
        inspection.doubts,
        _columns(inspection),
    )
    of_line, of_passage = (
        _of_line(inspection, columns),
        cache(partial(_of_passage, inspection, columns)),
    )
    by_passage = defaultdict(list)
    for suspect in (*inspection.suspects, *inspection.cleared):
        by_passage[comparison.passage_at(suspect.span, suspect.anchor_span)].append(suspect)
    rows = []
    for suspect in inspection.suspects:
        passage = comparison.passage_at(suspect.span, suspect.anchor_span)
        row = of_line | of_passage(passage) | _of_suspect(inspection, suspect, by_passage[passage])
        row |= _over("span", columns[0], said.words.within(suspect.span))
        row |= _over("span", columns[1], wanted.words.within(suspect.anchor_span))
        there = max(row.get("span highest fatal", NEVER), row.get("span highest lost", NEVER))
        row["span doubt"] = there
        row["span prominence"] = there - max(row["line highest fatal"], row["line highest lost"])
        rows.append(row)
    return rows


def alarms_key(suspect: Suspect, has_reference: bool) -> str:
    """A rule's name among the rates of false alarms. A rule that seldom errs can be believed."""
    is_by_reference = has_reference and (suspect.anchor_span or not suspect.source_span)
    return f"{suspect.rule} by {'reference' if is_by_reference else 'source'}"
