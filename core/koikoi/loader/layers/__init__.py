"""Finds the layers of a variant, and merges them into one document."""
