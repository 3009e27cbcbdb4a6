"""Reading and writing: text, CoNLL-U, JSON Lines, Moses factors and Treex."""
