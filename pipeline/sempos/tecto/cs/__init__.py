"""Czech rules, word lists and the functor labeller."""
