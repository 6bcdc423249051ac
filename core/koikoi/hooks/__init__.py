"""Hook specifications, and finding, loading and calling plugins."""

import koikoi.kernel  # noqa: F401 - it settles which modules here are compiled, so it comes first
