"""Prints a line for each thing that programs may rely on: python -m support.surface"""

import dataclasses
import inspect
import typing

import click

import koikoi
import koikoi.effects
import koikoi.testing
from koikoi.cli.root import group
from koikoi.hooks import specs
from koikoi.loader.report import CODES
from support import HAS_RL

MADE_BY_KOIKOI_ALONE = (
    "Variant",
    "Position",
    "View",
    "Pile",
    "Side",
    "Scene",
    "Table",
    "History",
    "Study",
    "StudyInterrupt",
)
# Documented members that a class inherits, or sets on each instance
UNLISTED = {"CardSet": ["by_month"], "Encoding": ["actions", "layout", "size"], "Table": ["passes"]}


def parameters(name, function):
    """A line each, so that adding an optional parameter only adds a line."""
    listed = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    required = [p.name for p in listed if p.default is p.empty and p.kind != p.VAR_KEYWORD]
    yield f"{name}({', '.join(required)})"
    for place, one in enumerate(listed):
        position = f" at {place}" if one.kind == one.POSITIONAL_OR_KEYWORD else ""
        default = "" if one.default is one.empty else f" = {one.default!r}"
        if one.name[0] != "_":
            yield f"{name} takes {one.name}{position}{default}"


def members(name, cls):
    for base in cls.__mro__[1:-1]:
        if base.__name__ in koikoi.__all__ or base.__module__ == "builtins":
            yield f"{name} is a {base.__name__}"
    if cls.__name__ not in MADE_BY_KOIKOI_ALONE and not issubclass(cls, Exception):
        yield from parameters(name, cls)
    fields = (
        [field.name for field in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []
    )
    for member in dict.fromkeys([*fields, *vars(cls), *UNLISTED.get(cls.__name__, ())]):
        if member[0] != "_":
            value = getattr(cls, member, None)
            yield from (
                parameters(f"{name}.{member}", value)
                if inspect.isroutine(value) and callable(value)
                else [f"{name}.{member}"]
            )


def parts(name, hint):
    """The fields of a scene's parts, by the way to each, since their classes are not public."""
    if dataclasses.is_dataclass(hint) and hint.__module__ == koikoi.Scene.__module__:
        for field, inner in typing.get_type_hints(hint).items():
            yield f"{name}.{field}"
            yield from parts(f"{name}.{field}", inner)
    for inner in typing.get_args(hint):
        yield from parts(name, inner)


def commands(name, command):
    yield name
    for option in command.params:
        choices = option.type.choices if isinstance(option.type, click.Choice) else [""]
        label = option.opts[0] if isinstance(option, click.Option) else option.name.upper()
        yield from (f"{name} {label} {choice}".strip() for choice in choices)
    context = click.Context(command)
    for inner in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from commands(f"{name} {inner}", command.get_command(context, inner))


def surface():
    for module in (koikoi, koikoi.testing, koikoi.effects, *([koikoi.env] if HAS_RL else [])):
        for short in module.__all__:
            name, value = f"{module.__name__}.{short}", getattr(module, short)
            yield name
            if inspect.isclass(value):
                yield from members(name, value)
            elif inspect.isfunction(value):
                yield from parameters(name, value)
    yield from parts("koikoi.Scene", koikoi.Scene)
    if HAS_RL:
        table = koikoi.env.env()
        table.reset(0)
        yield from (f"koikoi.env.env().{n}" for n in ("match", "encoding") if hasattr(table, n))
    for hook in specs.HOOK_NAMES:
        yield f"hook {hook}"
        yield from (
            f"hook {hook} is given {p}" for p in inspect.signature(getattr(specs, hook)).parameters
        )
    yield from commands("$ koikoi", group)
    yield from (f"code {code}" for code in CODES)


if __name__ == "__main__":
    print(*surface(), sep="\n")
