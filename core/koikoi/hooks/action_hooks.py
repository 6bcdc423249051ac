"""Adapts the hooks that return effects or offer moves into callbacks for the kernel.

Cython compiles this with the kernel, since a playout comes here at every turn.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from functools import partial
from itertools import dropwhile
from types import GeneratorType
from typing import Any, TypeVar

from koikoi.hooks.direct_calls import Hook, implementations
from koikoi.hooks.effect_runner import apply_effect
from koikoi.hooks.loading import Plugin
from koikoi.hooks.offers import offers_of
from koikoi.hooks.purity import impurity
from koikoi.kernel import codes, masks
from koikoi.kernel.config import Formula
from koikoi.kernel.effects import add_action
from koikoi.kernel.hook_points import closing_seat
from koikoi.kernel.offers import Offer, Remainder
from koikoi.kernel.state import State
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
    hook: Hook, kind: type[T], state: State, seat: int, arguments: tuple[object, ...], card: int
) -> list[T]:
    """What a hook returns. In a real match it is called twice, to check that it is pure."""
    items: list[T] = _ask_once(hook, kind, state, seat, arguments)
    again: list[T] = _ask_once(hook, kind, state, seat, arguments) if state.is_refereed else items
    if again is not items and again != items:
        raise impurity(hook.code, items, again)
    if items:
        hook.confirm(state, seat, card, items)
    return items


def _ask_once(
    hook: Hook, kind: type[T], state: State, seat: int, arguments: tuple[object, ...]
) -> list[T]:
    answer = hook.ask_at(table_of(hook.book, state, seat), arguments)
    state.plugin_work += 1
    if answer is None:
        return _NOTHING
    code = hook.code
    is_usual = type(answer) is list or type(answer) is tuple or type(answer) is GeneratorType
    if not is_usual and (isinstance(answer, (kind, str, type)) or not isinstance(answer, Iterable)):
        answer = [answer]
    is_watched = state.is_refereed and isinstance(answer, GeneratorType)
    items = []
    try:  # a generator runs plugin code as it is read
        for item in _only_yielded(code, answer) if is_watched else answer:
            if not isinstance(item, kind):
                raise _not_one(code, item, kind, answer)
            items.append(item)
            if len(items) > _MOST_ITEMS:
                break
    except FAILURES as error:
        raise failure(code.plugin, code.file, code.role, error) from error
    state.plugin_work += len(items)
    if len(items) > _MOST_ITEMS:
        site = hook.site_of(items[_MOST_ITEMS])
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


def _act(
    hooks: list[Hook], state: State, seat: int, arguments: tuple[object, ...], card: int
) -> None:
    """Each plugin sees the table as the one before it left it."""
    for hook in hooks:
        if hook.is_called(state, seat, card):
            for effect in _items(hook, Effect, state, seat, arguments, card):
                apply_effect(hook, state, seat, effect)
        if state.agenda and hook is not hooks[len(hooks) - 1] and len(state.agenda) > state.waiting:
            later = hooks[hooks.index(hook) + 1].code
            add_action(state, Remainder(seat, later.role, later.plugin, arguments, card))
            return


def _resume(hooks: dict[str, list[Hook]], state: State, rest: Remainder) -> None:
    """Call the later plugins' hooks, now that an earlier one's questions are answered."""
    later = dropwhile(lambda hook: hook.code.plugin != rest.plugin, hooks[rest.hook])
    _act(list(later), state, rest.seat, rest.arguments, rest.card)


def _in_turn(hooks: list[Hook], state: State) -> None:
    _act(hooks, state, state.seat, (), 0)


def _after_card(hooks: list[Hook], state: State, card: int, taken: int) -> None:
    arguments = masks.first_card(card), masks.card_set(taken), state.is_from_hand
    _act(hooks, state, state.seat, arguments, card)


def _before_scoring(hooks: list[Hook], state: State) -> None:
    winner = None if state.winner == codes.NOBODY else state.winner
    _act(hooks, state, closing_seat(state), (winner,), 0)


def _after_round(hooks: list[Hook], state: State) -> None:
    seat = closing_seat(state)
    for hook in hooks:
        if not hook.is_called(state, seat, 0):
            continue
        for effect in _items(hook, Effect, state, seat, (result_of(hook.book, state),), 0):
            if not isinstance(effect, _AFTER_ROUND):
                problem = msg(
                    "gave {effect}, and after a round only Pay and counters' effects apply. "
                    "Use koikoi_before_scoring.",
                    effect=verbatim(effect),
                )
                raise hook.site_of(effect).error(problem)
            apply_effect(hook, state, seat, effect)


def _moves(hooks: list[Hook], state: State) -> tuple[Offer, ...]:
    offers: tuple[Offer, ...] = ()
    for hook in hooks:
        if hook.is_called(state, state.seat, 0):
            moves = _items(hook, NewMove, state, state.seat, (), 0)
            offers = offers_of(hook, state, state.seat, moves, offers) if moves else offers
    return offers


def _make_move(hooks: dict[str, Hook], state: State, offer: Offer, seat: int) -> None:
    hook = hooks.get(offer.site.plugin)
    if hook is None:
        problem = msg(
            "offered the move {move}, and has no koikoi_make_move to say what it does",
            move=verbatim(offer.name),
        )
        raise offer.site.error(problem)
    move = hook.recall(offer)
    if move is None:
        move = hook.remember(offer, offered_move(offer))
    for effect in _items(hook, Effect, state, seat, (move,), 0):
        apply_effect(hook, state, seat, effect)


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


def _conditions(hooks: list[Hook]) -> tuple[Formula, ...]:
    conditions = [hook.when for hook in hooks if hook.when is not None]
    return tuple(conditions) if len(conditions) == len(hooks) else ()


def attach_acts(plugins: Sequence[Plugin], book: Rulebook, is_checked: bool) -> None:
    """Install the kernel's callbacks. A moment that no plugin wants costs nothing."""
    config = book.config
    hooks = {name: implementations(plugins, name, book, is_checked) for name in ACTING_HOOKS}

    def wired(name: str, combine: Callable[..., Any]) -> Any:
        return partial(combine, hooks[name]) if hooks[name] else None

    config.moment_hooks = tuple(wired(*_MOMENTS[moment]) for moment in sorted(_MOMENTS))
    points = [_MOMENTS[moment][0] for moment in sorted(_MOMENTS)]
    points += ["koikoi_after_card", "koikoi_moves"]
    config.hook_conditions = tuple([() if is_checked else _conditions(hooks[at]) for at in points])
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
