"""Helpers that know nothing of the game: errors, text, files and confinement."""
