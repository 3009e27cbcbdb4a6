"""Files in and out: raw text in `texts`, and annotated corpora in `corpora`."""
