"""Trains the t-layer's models."""
