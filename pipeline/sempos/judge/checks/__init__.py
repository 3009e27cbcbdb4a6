"""Checks, which are certain by a specification or by the user's own list. No model weighs them."""
