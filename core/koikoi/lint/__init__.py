"""Checks a variant that loads: warnings, its examples, trial games, and diffs against another."""
