"""Names, defaults and limits. The command line imports this before anything heavy."""

VERSION = "0.1.0"
LANGUAGES = ("cs", "en")
INPUT_FORMATS = ("text", "conllu", "jsonl", "factored")
OUTPUT_FORMATS = ("conllu", "jsonl", "factored", "treex")
STANDARD_OUTPUT = ("-", "/dev/stdout")
OVERLAPS = ("cap-macro", "cap-micro", "union")
CLASS_SETS = ("fine", "coarse")
DEFAULT_OVERLAP = "cap-macro"
DEFAULT_CLASSES = "coarse"
DEFAULT_ANALYSER = "builtin"
DEFAULT_RESAMPLES = 1000
DEFAULT_SEED = 12345
MAX_LINE_CHARACTERS = 100_000
WORD_CACHE = 1 << 13
"""Entries of each per-word cache: few enough that memory stops growing early in a corpus."""
