"""A checked document becomes a frozen Variant and its kernel tables."""

import koikoi.kernel  # noqa: F401 - it settles which modules here are compiled, so it comes first
