"""Annotated corpora: CoNLL-U, JSON Lines, factors, Treex, tables and vertical files."""
