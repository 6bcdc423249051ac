"""Scores cards that somebody names, outside any match: for `koikoi score` and the scorebook."""
