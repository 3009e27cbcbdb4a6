"""The neural encoder, and what it reads in each word of a comparison."""
