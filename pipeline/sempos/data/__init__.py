"""The types that the rooms pass to each other."""
