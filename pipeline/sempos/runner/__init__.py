"""Batches, processes, Dask, the cache and progress."""
