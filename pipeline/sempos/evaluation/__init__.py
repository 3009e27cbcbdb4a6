"""Scores, and what can be learnt from them: significance, correlation, coverage, comparisons."""
