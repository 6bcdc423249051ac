"""The compiled loops that play many deals: quick policies, imagined worlds, search and tallies."""

import koikoi.kernel  # noqa: F401 - it settles whether these modules are compiled, so it comes first
