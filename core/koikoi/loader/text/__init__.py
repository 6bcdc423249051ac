"""Reads and writes YAML text, and explains the slips that people make in it."""
