"""Options that several commands share."""

import functools
import re
from collections.abc import Callable, Sized
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import click

from koikoi.cli.output import report_diagnostics
from koikoi.game.bots.registry import load_bot
from koikoi.game.match import Bot
from koikoi.kernel import codes
from koikoi.lint.idle_mods import idle_warnings, own_mods
from koikoi.loader.listing import mod_name
from koikoi.loader.loading import Loaded, load
from koikoi.loader.seat_mods import seating_mods
from koikoi.rules.variant import Variant
from koikoi.util.errors import Diagnostic, NotationError, VariantError
from koikoi.util.messages import any_of, as_text, code, joined, msg, paragraph
from koikoi.util.text import quote

C = TypeVar("C", bound=Callable[..., Any])
FILE = click.Path(dir_okay=False, readable=False, path_type=Path)


plugin_path_option = click.option(
    "--plugin-path",
    multiple=True,
    metavar="PATH",
    help="A plugin file, or a folder of them. Repeatable.",
)
output_option = click.option("--output", type=FILE, help="Write to this file.")
seed_option = click.option(
    "--seed", type=int, metavar="N", help="The same seed gives the same shuffles."
)


def format_option(*formats: str) -> Callable[[C], C]:
    """`--format`, whose default is the first choice."""
    choice = click.Choice(formats, case_sensitive=False)
    return click.option(
        "--format", "form", type=choice, default=formats[0], help="The form of the output."
    )


@dataclass(frozen=True)
class Layering:
    """What `--mod`, `--set` and `--plugin-path` add to any variant that a command loads."""

    mods: tuple[str, ...]
    overrides: tuple[str, ...]
    plugin_path: tuple[str, ...]

    def load(self, reference: str, warned: set[Diagnostic] | None = None) -> Loaded:
        """Load a variant, and show its warnings. Those in `warned` are not shown again."""
        loaded = load(reference, self.mods, self.overrides, self.plugin_path)
        warned = set() if warned is None else warned
        warnings = [*loaded.variant.warnings, *(_idle_mods(loaded) if self.mods else ())]
        report_diagnostics(found for found in warnings if found not in warned)
        warned.update(warnings)
        return loaded

    def variant(self, reference: str) -> Variant:
        return self.load(reference).variant

    def title(self, variant: Variant) -> str:
        """A variant's name, with what the command line added to it."""
        settings = [text for text in self.overrides if not text.startswith("name=")]
        added = [*map(mod_name, self.mods), *map(code, settings)]
        return joined([variant.name, *added], " + ") if added else variant.name


def _idle_mods(loaded: Loaded) -> list[Diagnostic]:
    """Warnings of a `--mod` with no effect. Every command shows them, since no file holds it."""
    added = loaded.layers[loaded.layers.index(loaded.top) + 1 :]
    sources = {"--mod", *(layer.root.place.source.name for layer in added if layer.is_mod)}
    found = idle_warnings(loaded, [mod for mod in own_mods(loaded) if mod in added])
    return [warning for warning in found if warning.file in sources]


def _check_settings(
    _ctx: click.Context, _option: click.Parameter, texts: tuple[str, ...]
) -> tuple[str, ...]:
    for text in texts:
        if "=" not in text:
            raise click.BadParameter(
                msg("{text} is not KEY=VALUE, as in yaku.three-brights.points=6", text=quote(text))
            )
    return texts


def layering_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the three options, and pass them to the command as one `layering`."""

    @click.option("--mod", multiple=True, metavar="NAME|PATH", help="Apply a mod. Repeatable.")
    @click.option(
        "--set",
        "overrides",
        multiple=True,
        metavar="KEY=VALUE",
        callback=_check_settings,
        help="Set one key, as in yaku.three-brights.points=6. Repeatable.",
    )
    @plugin_path_option
    @functools.wraps(command)
    def wrapper(
        mod: tuple[str, ...], overrides: tuple[str, ...], plugin_path: tuple[str, ...], **rest: Any
    ) -> None:
        command(layering=Layering(mod, overrides, plugin_path), **rest)

    return wrapper


def split_players(
    _ctx: click.Context, _option: click.Parameter, text: str | None
) -> tuple[str, ...] | None:
    """`--players A,B` as names, spelt as they were typed."""
    if text is None:
        return None
    names = tuple(name.strip() for name in re.split("[,、，]", text))
    if not (2 <= len(names) <= codes.MAX_SEATS and all(names)):
        advice = msg("give two to four players with commas between them, as in greedy,random")
        raise click.BadParameter(advice)
    return names


def check_player_count(players: Sized, variant: Variant) -> None:
    """Raise a usage error for the wrong number of players, naming a mod that would seat them."""
    if len(players) == variant.players:
        return
    named = len(players)
    seating = (mod for mod, (seats, _) in seating_mods().items() if seats == named)
    if named == 2:
        advice = msg(
            "Name one for each seat, or for 2 players leave out the mod that seats more, "
            "or add --set players=2."
        )
    elif flags := [code(f"--mod {mod}") for mod in seating if _fits(variant, mod)]:
        advice = msg(
            "Name one for each seat, or for {named} players add {flags}.",
            named=named,
            flags=any_of(flags),
        )
    else:
        advice = msg("Name one for each seat.")
    problem = msg(
        "{named} are named, and these rules seat {seats}.", named=named, seats=variant.players
    )
    raise click.BadParameter(paragraph(problem, advice), param_hint="--players")


def _fits(variant: Variant, mod: str) -> bool:
    try:
        load(variant, [mod])
    except VariantError:
        return False
    return True


def named_bot(name: str, plugin_path: tuple[str, ...]) -> Bot:
    """A bot from `--players`. An unknown name is wrong usage."""
    try:
        return load_bot(name, plugin_path=plugin_path)
    except NotationError as error:
        raise click.BadParameter(as_text(error), param_hint="--players") from error
