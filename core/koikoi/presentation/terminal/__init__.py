"""Draws scenes and diagnostics on a terminal."""
