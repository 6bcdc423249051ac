"""Gives values their types, and validates them, by a JSON Schema."""
