"""Keeps score for games that are played with real cards."""
