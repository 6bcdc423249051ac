"""The `koikoi` command."""

from koikoi.cli.root import main

__all__ = ["main"]
