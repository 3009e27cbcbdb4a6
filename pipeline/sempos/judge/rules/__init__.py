"""A file for each family of errors. `registry.py` lists the rules."""
