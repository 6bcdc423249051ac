"""Reads the `--sweep` options of a study."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import click

from koikoi.cli.options import Layering
from koikoi.util.messages import code, msg
from koikoi.util.text import fold

MOST_VARIANTS = 256
_MODS = "mods"


def grid(sweeps: Sequence[str], layering: Layering) -> list[Layering]:
    """A layering for each combination of the values. The last sweep varies fastest."""
    axes = [_axis(sweep) for sweep in sweeps]
    keys = [fold(key) for key, _ in axes if fold(key) != _MODS]
    if repeated := next((key for key in keys if keys.count(key) > 1), None):
        raise _refusal(
            msg("{key} is swept twice. Give all its values in one --sweep", key=code(repeated))
        )
    if (size := math.prod(len(values) for _, values in axes)) > MOST_VARIANTS:
        raise _refusal(
            msg(
                "that makes {size:,} variants, and the limit is {most}",
                size=size,
                most=MOST_VARIANTS,
            )
        )
    points = product(*([(key, value) for value in values] for key, values in axes))
    return [_at(point, layering) for point in points]


def _at(point: Sequence[tuple[str, str]], layering: Layering) -> Layering:
    mods = [value for key, value in point if fold(key) == _MODS and fold(value) != "off"]
    settings = [f"{key}={value}" for key, value in point if fold(key) != _MODS]
    return replace(
        layering, mods=(*layering.mods, *mods), overrides=(*layering.overrides, *settings)
    )


def _axis(sweep: str) -> tuple[str, list[str]]:
    key, _, listed = sweep.partition("=")
    # A comma inside brackets belongs to its value.
    values, depth = [""], 0
    for piece in re.split(r"([,()\[\]{}])", listed):
        depth += (piece in ("(", "[", "{")) - (piece in (")", "]", "}"))
        if piece == "," and not depth:
            values.append("")
        else:
            values[-1] += piece
    if not all(map(str.strip, [key, *values])):
        raise _refusal(msg("give a key and its values, as in hand_size=7,8,10"))
    return key, [value.strip() for value in values]


def _refusal(problem: str) -> click.BadParameter:
    return click.BadParameter(problem, param_hint="--sweep")
