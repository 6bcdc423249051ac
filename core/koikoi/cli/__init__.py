"""The `koikoi` command. Commands import what is slow only when they run."""

from koikoi.cli.root import main

__all__ = ["main"]
