"""Loads the plugins that a variant names, with their options and their rows."""
