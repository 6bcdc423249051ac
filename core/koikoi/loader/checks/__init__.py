"""Finds the errors in merged rules that no schema can."""
