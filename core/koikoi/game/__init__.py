"""Matches, views, records and bots: the public interface to the kernel, with input checks."""

import koikoi.kernel  # noqa: F401 - comes first, as it chooses compiled or interpreted modules
