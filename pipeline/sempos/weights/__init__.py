"""Model folders: their manifests, their hashes and the loading of their files."""
