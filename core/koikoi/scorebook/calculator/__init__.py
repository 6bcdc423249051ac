"""Scores typed cards outside any match, for `koikoi score` and the scorebook."""
