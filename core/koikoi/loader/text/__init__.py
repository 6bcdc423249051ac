"""Reads YAML text, and explains common typing mistakes in it."""
