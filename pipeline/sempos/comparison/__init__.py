"""A translation against its anchor: their content nodes, and the one alignment of those."""
