"""From UD trees, whoever made them, to Prague tectogrammatical trees."""
