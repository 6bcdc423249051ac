"""Matches, views, records and bots: the public interface to the kernel, with input checks."""

import koikoi.kernel  # noqa: F401 - it settles which modules here are compiled, so it comes first
