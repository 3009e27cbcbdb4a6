"""Builds the tables of `sempos-tuned`, and fits its weights."""
