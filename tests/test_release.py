"""What the last release offered still works. `release_surface.py` wrote its description."""

import json

import sempos
from helpers import ROOT
from release_surface import surface


def assert_kept(old, new, place):
    if isinstance(old, dict):
        for key, own in old.items():
            assert key in new, f"{place} lost {key}"
            assert_kept(own, new[key], f"{place} {key}")
    elif place.endswith("in order"):
        assert new[: len(old)] == old, place
    else:
        # The default metric now depends on there being a reference; the next test holds it.
        lost = (
            set(old)
            - set(new)
            - ({"metric='sempos'", "metrics='sempos'"} if "defaults" in place else set())
        )
        assert not lost, place


def test_names_field_orders_flags_and_json_fields_are_kept():
    assert_kept(json.loads((ROOT / "tests/data/release-surface.json").read_bytes()), surface(), "")


def test_with_a_reference_the_default_metric_of_the_api_is_sempos():
    line, reference = "Pes spí.", "Pes štěká."
    assert sempos.score([line], [[reference]], "cs").metric == "sempos"
    assert sempos.Scorer([[reference]], "cs").score([line]).metric == "sempos"
    assert sempos.explain(line, [reference], "cs").metric == "sempos"
    assert sempos.sentence_score(line, [reference], "cs") == 50


def test_origin_is_a_string():
    [segment] = sempos.annotate(["Pes spí."], "cs")
    assert type(segment.origin) is str and segment.origin.startswith("lang:cs|analyser:builtin|")
