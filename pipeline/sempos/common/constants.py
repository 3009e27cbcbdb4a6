"""Names, defaults and limits. The command line imports this before anything heavy."""

VERSION = "0.3.0"
LANGUAGES = ("cs", "en")
STANDARD_OUTPUT = ("-", "/dev/stdout")
READ_FORMATS = ("conllu", "jsonl", "factored")
WRITTEN_FORMATS = (*READ_FORMATS, "treex", "tsv", "vertical", "svg", "html")
LANGUAGE_PAIR = r"(?:([a-z]{2,3})(?:_\w+)?-)?([a-z]{2,3})(?:_\w+)?"
UNITS = ("line", "paragraph", "document")
DEEP = "sempos-deep"
OVERLAPS = ("cap-macro", "cap-micro", "union")
CLASS_SETS = ("fine", "coarse")
TOKENIZERS = ("13a", "intl", "char", "zh", "ja-mecab", "ko-mecab", "none")
DEFAULT_TOKENIZER = "13a"
DEFAULT_OVERLAP = "cap-macro"
DEFAULT_CLASSES = "coarse"
DEFAULT_ANALYSER = "builtin"
DEFAULT_RESAMPLES = 1000
DEFAULT_SEED = 12345
MAX_LINE_CHARACTERS = 100_000
MAX_TER_WORDS = 1000
MAX_DOCUMENT_CHARACTERS = 2_000_000
