"""The compiled side of a variant, which only koikoi's own packages use."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from koikoi.kernel.config import Config
from koikoi.kernel.patterns import WeightedSet
from koikoi.rules.counters import Counters
from koikoi.rules.row_names import RowNames
from koikoi.rules.sets import SetNames


@dataclass(frozen=True)
class PluginInfo:
    """What a record keeps of a plugin. A one-file plugin has no version."""

    name: str
    version: str | None
    sha256: str


@dataclass
class Rulebook:
    """The kernel's tables, and the names of their rows."""

    sets: SetNames
    yaku_ids: tuple[str, ...]
    modifier_ids: tuple[str, ...]
    check_ids: tuple[str, ...]
    yaku_titles: tuple[str, ...]
    modifier_titles: tuple[str, ...]
    check_titles: tuple[str, ...]
    # Row numbers by folded id. A yaku that is off has the row -1.
    yaku_rows: dict[str, int]
    yaku_names: RowNames
    plugins: tuple[PluginInfo, ...]
    plugin_path: tuple[str, ...]
    counters: Counters
    config: Config = field(default_factory=Config)
    watchers: list[Callable[[Any], None]] = field(default_factory=list)
    # Given a state and a Move that is not legal in it, the plugin that forbids it, or ""
    who_forbids: Callable[[Any, Any], str] = lambda state, move: ""
    # Given a state, the mask of a hand that was forced out and the number of people: each (why,
    # points) that it sells for. It is None if no plugin prices a sale.
    price_sale: Callable[[Any, int, int], list[tuple[str, int]]] | None = None
    # Raises PluginError if a plugin has a wild card that it does not list
    check_wild_cards: Callable[[], None] = lambda: None
    # Attaches the plugins to a twin of this book, so that every hook is called in spite of its
    # `when`, which is checked. It is None if no hook has one.
    attach_checked: Callable[[Any], None] | None = None
    # Whether any plugin code runs during play
    calls_python: bool = False
    # The plugins that may act before a round is scored
    act_in_play: tuple[str, ...] = ()
    # The plugins that may say who has won the match
    name_winner: tuple[str, ...] = ()
    # The Variant's attributes that the tables were filled from
    built_from: list[object] = field(default_factory=list)
    # The cache of `cached_per_variant`, keyed by function
    found: dict[object, Any] = field(default_factory=dict)
    # A cache of the sets that plugins have counted, keyed by their names as written
    named_sets: dict[str, WeightedSet] = field(default_factory=dict)
    # A cache of public ledger entries, keyed by the kernel's entries
    ledger_cache: dict[object, Any] = field(default_factory=dict)
    # Builds the same variant in another process. Unlike the tables, it pickles.
    rebuild: Callable[[], Any] | None = None
