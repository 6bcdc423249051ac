"""Adapts the hooks that return effects or offer moves into callbacks for the kernel.

Cython compiles this with the kernel, since a playout comes here at every turn.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from functools import partial
from itertools import dropwhile, islice
from types import GeneratorType
from typing import Any, TypeVar

from koikoi.hooks.direct_calls import Hook, implementations
from koikoi.hooks.effect_runner import EffectRun
from koikoi.hooks.loading import Plugin
from koikoi.hooks.offers import offers_of, site_of
from koikoi.hooks.purity import impurity
from koikoi.kernel import codes
from koikoi.kernel.effects import add_action
from koikoi.kernel.offers import Offer, Remainder
from koikoi.kernel.state import State
from koikoi.rules.cards import card_at, card_set
from koikoi.rules.effects import Add, AddCards, Effect, NewMove, Pay, RemoveCards, Reset
from koikoi.rules.moves import offered_move
from koikoi.rules.plugin_code import FAILURES, PluginCode, failure
from koikoi.rules.result import result_of
from koikoi.rules.rulebook import Rulebook
from koikoi.rules.table import table_of
from koikoi.util.errors import PluginError
from koikoi.util.messages import msg, verbatim

T = TypeVar("T", Effect, NewMove)
_MOST_ITEMS = 1000
_NOTHING: list[Any] = []
_AFTER_ROUND = (Add, AddCards, RemoveCards, Reset, Pay)


def _items(
    hook: Hook, kind: type[T], state: State, seat: int, arguments: tuple[object, ...]
) -> list[T]:
    """What a hook returns. In a real match it is called twice, to check that it is pure."""
    items: list[T] = _ask_once(hook, kind, state, seat, arguments)
    again: list[T] = _ask_once(hook, kind, state, seat, arguments) if state.is_refereed else items
    if again is not items and again != items:
        raise impurity(hook.code, items, again)
    return items


def _ask_once(
    hook: Hook, kind: type[T], state: State, seat: int, arguments: tuple[object, ...]
) -> list[T]:
    answer = hook.ask_at(table_of(hook.book, state, seat), arguments)
    state.plugin_work += 1
    if answer is None:
        return _NOTHING
    if isinstance(answer, kind):
        return [answer]
    code = hook.code
    if type(answer) is not list and (
        isinstance(answer, str | type) or not isinstance(answer, Iterable)
    ):
        answer = [answer]
    is_watched = state.is_refereed and isinstance(answer, GeneratorType)
    items = []
    try:  # a generator runs plugin code as it is read
        for item in islice(_only_yielded(code, answer) if is_watched else answer, _MOST_ITEMS + 1):
            if not isinstance(item, kind):
                raise _not_one(code, item, kind, answer)
            items.append(item)
    except FAILURES as error:
        raise failure(code.plugin, code.file, code.role, error) from error
    state.plugin_work += len(items)
    if len(items) > _MOST_ITEMS:
        site = site_of(hook, items[_MOST_ITEMS])
        raise site.error(msg("has made an endless chain of over {n:,}", n=_MOST_ITEMS))
    return items


def _only_yielded(code: PluginCode, generator: Generator[Any, None, Any]) -> Iterator[Any]:
    if (yield from generator) is not None:
        raise code.fault(msg("yields, so what it returns would be lost: yield that too"))


def _not_one(code: PluginCode, item: object, kind: type, answer: object) -> PluginError:
    """The error for a stray item, at its `yield` if a generator is waiting there."""
    error = code.wrong(item, msg("a list of {kind}, or None", kind=verbatim(kind.__name__)))
    if isinstance(item, type) and issubclass(item, kind):
        name = verbatim(item.__name__)
        problem = msg("returned the class {name}, and must make one: write {name}(...)", name=name)
        error = code.fault(problem)
    if frame := getattr(answer, "gi_frame", None):
        return PluginError(code.plugin, error.problem, frame.f_code.co_filename, frame.f_lineno)
    return error


def _act(hooks: list[Hook], state: State, seat: int, arguments: tuple[object, ...]) -> None:
    """Each plugin sees the table as the one before it left it."""
    for hook in hooks:
        for effect in _items(hook, Effect, state, seat, arguments):
            EffectRun(hook, state, seat, effect).apply()
        if state.agenda and hook is not hooks[len(hooks) - 1] and len(state.agenda) > state.waiting:
            later = hooks[hooks.index(hook) + 1].code
            add_action(state, Remainder(seat, later.role, later.plugin, arguments))
            return


def _resume(hooks: dict[str, list[Hook]], state: State, rest: Remainder) -> None:
    """Call the later plugins' hooks, now that an earlier one's questions are answered."""
    later = dropwhile(lambda hook: hook.code.plugin != rest.plugin, hooks[rest.hook])
    _act(list(later), state, rest.seat, rest.arguments)


def _in_turn(hooks: list[Hook], state: State) -> None:
    _act(hooks, state, state.seat, ())


def _after_card(hooks: list[Hook], state: State, card: int, taken: int) -> None:
    _act(hooks, state, state.seat, (card_at(card), card_set(taken), state.is_from_hand))


def closing_seat(state: State) -> int:
    """Whose table a hook is given as a round ends: the winner's, or else the dealer's."""
    return state.dealer if state.winner == codes.NOBODY else state.winner


def _before_scoring(hooks: list[Hook], state: State) -> None:
    winner = None if state.winner == codes.NOBODY else state.winner
    _act(hooks, state, closing_seat(state), (winner,))


def _after_round(hooks: list[Hook], state: State) -> None:
    seat = closing_seat(state)
    for hook in hooks:
        for effect in _items(hook, Effect, state, seat, (result_of(hook.book, state),)):
            if not isinstance(effect, _AFTER_ROUND):
                problem = msg(
                    "gave {effect}, and after a round only Pay and counters' effects apply. "
                    "Use koikoi_before_scoring.",
                    effect=verbatim(effect),
                )
                raise site_of(hook, effect).error(problem)
            EffectRun(hook, state, seat, effect).apply()


def _moves(hooks: list[Hook], state: State) -> tuple[Offer, ...]:
    offers: tuple[Offer, ...] = ()
    for hook in hooks:
        if moves := _items(hook, NewMove, state, state.seat, ()):
            offers = offers_of(hook, state, state.seat, moves, offers)
    return offers


def _make_move(hooks: dict[str, Hook], state: State, offer: Offer, seat: int) -> None:
    if (hook := hooks.get(offer.site.plugin)) is None:
        problem = msg(
            "offered the move {move}, and has no koikoi_make_move to say what it does",
            move=verbatim(offer.name),
        )
        raise offer.site.error(problem)
    _act([hook], state, seat, (offered_move(offer),))


_MOMENTS: dict[int, tuple[str, Callable[..., None]]] = {
    codes.AFTER_DEAL: ("koikoi_after_deal", _in_turn),
    codes.BEFORE_TURN: ("koikoi_before_turn", _in_turn),
    codes.AFTER_JOKER: ("koikoi_after_joker", _in_turn),
    codes.AFTER_TURN: ("koikoi_after_turn", _in_turn),
    codes.BEFORE_SCORING: ("koikoi_before_scoring", _before_scoring),
    codes.AFTER_ROUND: ("koikoi_after_round", _after_round),
}
ACTING_HOOKS = (
    *(name for name, _ in _MOMENTS.values()),
    *("koikoi_after_card", "koikoi_moves", "koikoi_make_move"),
)


def attach_acts(plugins: Sequence[Plugin], book: Rulebook) -> None:
    """Install the kernel's callbacks. A moment that no plugin wants costs nothing."""
    config = book.config
    hooks = {name: implementations(plugins, name, book) for name in ACTING_HOOKS}

    def wired(name: str, combine: Callable[..., Any]) -> Any:
        return partial(combine, hooks[name]) if hooks[name] else None

    config.moment_hooks = tuple(wired(*_MOMENTS[moment]) for moment in sorted(_MOMENTS))
    config.card_hook = wired("koikoi_after_card", _after_card)
    config.moves_hook = wired("koikoi_moves", _moves)
    makers = {hook.code.plugin: hook for hook in hooks["koikoi_make_move"]}
    config.make_move_hook = partial(_make_move, makers)
    config.remainder_hook = partial(_resume, hooks)
    config.result_hook = partial(result_of, book)

    config.plugins_act = any(hooks.values())
    config.plugins_offer = config.plugins_act or config.playable_hook is not None
    config.watched_cards = config.deck if config.card_hook else config.wild_cards | config.jokers
    if config.moment_hooks[codes.AFTER_TURN]:
        config.closing_step = codes.STEP_AFTER_TURN
    book.calls_python |= config.plugins_act
    in_play = set(ACTING_HOOKS) - {"koikoi_before_scoring", "koikoi_after_round"}
    book.act_in_play = tuple(plugin.info.name for plugin in plugins if in_play & {*plugin.hooks})
