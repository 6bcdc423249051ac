"""Reads and writes YAML text, and explains common typing mistakes in it."""
