"""Helpers that know nothing of trees: constants, arrays, plain text and drawing."""
