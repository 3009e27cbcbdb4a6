"""Additive counts for each segment, and the formulas over their sums."""
