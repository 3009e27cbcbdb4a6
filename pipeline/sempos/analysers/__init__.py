"""From lines of text to UD trees."""
