"""Matches, views, moves, events and records: the checked, friendly face of the kernel."""

import koikoi.kernel  # noqa: F401 - it settles which modules here are compiled, so it comes first
