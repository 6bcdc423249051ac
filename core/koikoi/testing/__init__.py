"""Helpers for plugin authors' own tests. They raise AssertionError, and need no pytest."""

from koikoi.testing.conformance import check_conformance
from koikoi.testing.moves import play
from koikoi.testing.setups import deal, finish, score, variant_with

__all__ = ["check_conformance", "deal", "finish", "play", "score", "variant_with"]
