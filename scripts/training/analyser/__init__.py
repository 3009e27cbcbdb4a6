"""Trains the built-in analysers, and builds their dictionaries."""
