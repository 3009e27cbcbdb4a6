"""The weights and word lists that sempos ships; see README.md beside this file."""
