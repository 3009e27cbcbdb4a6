"""Finds and weighs errors. Start at `judge.py`; the rules are listed in `rules/registry.py`."""
