"""Matches, views, moves, events and records: the checked, friendly face of the kernel."""
