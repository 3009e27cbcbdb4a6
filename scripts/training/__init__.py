"""Code that builds the bundled models; the package itself never imports it."""
