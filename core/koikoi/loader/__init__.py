"""Loads a variant: parses its files, merges their layers, validates them and reports errors."""
