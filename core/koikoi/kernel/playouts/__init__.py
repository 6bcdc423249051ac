"""The compiled loops that play many deals: quick bots, sampled hands, search and tallies."""

import koikoi.kernel  # noqa: F401 - importing it chooses the compiled or the interpreted modules
