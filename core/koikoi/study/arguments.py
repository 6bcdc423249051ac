"""Validates and normalises the arguments of `simulate`."""

import inspect
import pickle
from collections.abc import Callable, Iterable, Sequence
from numbers import Real

from koikoi.game.bots.registry import BUILT_IN, load_bot
from koikoi.game.match import Bot
from koikoi.kernel.playouts.lineup import COMPILED_BOTS
from koikoi.rules.variant import Variant
from koikoi.util.errors import ArgumentError
from koikoi.util.messages import all_of, msg
from koikoi.util.text import fold

DEFAULT_PLAYERS = ("normal", "normal")
# These fill a table of any size: the default, and the pair that was the default in 1.1.
_FILLING_PAIRS = (DEFAULT_PLAYERS, ("greedy", "greedy"))
UNSENDABLE = (
    "a bot cannot be sent to other processes ({}). Pass a function defined at the top level "
    "of a module, or play in this process, with jobs=1"
)


def listed_variants(first: object, against: object) -> list[Variant]:
    """Every variant of a study. `against` is several, one, or none."""
    given = [first]
    if isinstance(against, Iterable) and not isinstance(against, str):
        given += against
    elif against:
        given.append(against)
    variants = []
    for place, variant in enumerate(given):
        if not isinstance(variant, Variant):
            wanted = "against takes Variants" if place else "variant must be a Variant"
            raise ArgumentError(f"{wanted}, not {variant!r}: call koikoi.load_variant first")
        variants.append(variant)
    return variants


def listed_players(players: object, variants: Sequence[Variant]) -> list[object]:
    """A player for each seat. Text is read as `--players` is, and a lone bot fills every seat."""
    seats = variants[0].players
    if isinstance(players, tuple) and players in _FILLING_PAIRS:
        players = players[0]
    if isinstance(players, str) and "," in players:
        players = players.split(",")
    if isinstance(players, str) or callable(players):
        return [players] * seats
    listed = list(players) if isinstance(players, Iterable) else []
    if len(listed) == seats or (len(listed) > 1 and len(seat_counts(variants)) > 1):
        return listed
    wanted = f"a bot, or a list of {seats} bots, one for each seat"
    raise ArgumentError(f"players must be {wanted}, not {players!r}")


def seat_counts(variants: Sequence[Variant]) -> list[int]:
    """Each number of players that some variant has."""
    return sorted({variant.players for variant in variants})


def are_equal(players: Sequence[object]) -> bool:
    return all(player == players[0] for player in players)


def is_quick(players: Iterable[object]) -> bool:
    """Whether the kernel plays all these bots. Any other is hundreds of times slower."""
    return all(player in COMPILED_BOTS for player in players)


def line_up(players: Sequence[str | Bot], variants: Sequence[Variant]) -> tuple[str | Bot, ...]:
    """The players of the first variant. Only equal bots can play at tables of several sizes."""
    if are_equal(players):
        return (players[0],) * variants[0].players
    if len(counts := seat_counts(variants)) > 1:
        raise ArgumentError(
            msg(
                "these variants seat {counts} players, so they can be compared "
                "only with the same bot in every seat",
                counts=all_of(counts),
            )
        )
    return tuple(players)


def checked_player(player: object, plugin_path: tuple[str, ...]) -> str | Bot:
    """Validate a player. A built-in bot becomes its name, by which a worker recognises it."""
    if isinstance(player, str):
        load_bot(player, plugin_path=plugin_path)
        return fold(player)
    if not (callable(player) and _takes_view_and_generator(player)):
        wanted = "a bot's name, or a function of a view and a random generator"
        raise ArgumentError(f"a player must be {wanted}, not {player!r}")
    bot: Bot = player
    return next((name for name, known in BUILT_IN.items() if known == bot), bot)


def _takes_view_and_generator(function: Callable[..., object]) -> bool:
    try:
        inspect.signature(function, follow_wrapped=False).bind("view", "rng")
    except TypeError:
        return False
    except ValueError:  # compiled, with no signature to read
        pass
    return True


def whole_number(name: str, value: object, most: int) -> int:
    """A count of 1 or more. `1e6` is as good as `1_000_000`."""
    if isinstance(value, Real) and not value < 1 and value <= most and value % 1 == 0:
        return int(float(value))
    raise ArgumentError(f"{name} must be a whole number from 1 to {most:,}, not {value!r}")


def pickle_plan(plan: object, dumps: Callable[[object], bytes] = pickle.dumps) -> bytes:
    """Pickle a study's plan for its workers, or explain why one of its bots cannot be sent."""
    try:
        return dumps(plan)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise ArgumentError(UNSENDABLE.format(error)) from error
