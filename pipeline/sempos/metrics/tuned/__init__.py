"""`sempos-tuned`: overlaps, fluency and contradictions, weighted to agree with people."""
