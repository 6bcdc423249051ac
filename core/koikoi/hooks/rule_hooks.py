"""Adapts the hooks that answer a question about the rules into callbacks for the kernel."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial, reduce
from operator import or_

from koikoi.hooks.action_hooks import attach_acts
from koikoi.hooks.conditions import condition_of
from koikoi.hooks.direct_calls import Hook, implementations
from koikoi.hooks.loading import Plugin
from koikoi.hooks.payment_hook import amend_payments
from koikoi.hooks.wild_cards import check_added_captures, check_each_card
from koikoi.kernel import captures, codes
from koikoi.kernel.facts import Snapshot
from koikoi.kernel.hook_points import closing_seat
from koikoi.kernel.state import State
from koikoi.rules.cards import BIT_OF, EVERY_CARD, card_at, card_set, cards_in, mask_of
from koikoi.rules.combinations import combinations_in
from koikoi.rules.moves import Move
from koikoi.rules.position import Position, pile_of
from koikoi.rules.result import result_of
from koikoi.rules.rulebook import Rulebook
from koikoi.rules.table import table_of
from koikoi.util.messages import any_of, as_text, msg, translated

_MOST_CHOICES = 10_000
_CARDS = msg("a list of cards")
_LINES = msg("a list of pairs, each a reason and its points")
_CHOICES = msg("a list of choices, each a list of cards")


def _captures(
    hooks: list[Hook], book: Rulebook, state: State, seat: int, card: int, choices: tuple[int, ...]
) -> tuple[int, ...]:
    for hook in hooks:
        if (card | state.field) & hook.wild_cards and hook.is_called(state, seat, card):
            state.plugin_work += 1
            facts, before = state.facts(seat), choices
            choices = _captures_by(hook, facts, card, choices)
            if choices != before:
                hook.confirm(state, seat, card, [*map(card_set, choices)])
                if not card & hook.wild_cards:
                    check_added_captures(_captures_by, hook, facts, card, {*choices} - {*before})
    return choices


def _captures_by(
    hook: Hook, facts: Snapshot, card: int, choices: tuple[int, ...]
) -> tuple[int, ...]:
    position = Position(hook.book, facts)
    answer = hook.ask(facts, position, card_at(card), [card_set(choice) for choice in choices])
    if answer is None:
        return choices
    masks = sorted({hook.mask(group, _CHOICES) for group in hook.listed(answer, _CHOICES)})
    if strays := reduce(or_, masks, 0) & ~facts.field:
        problem = msg("offered {card}, which is not on the field", card=cards_in(strays)[0])
        raise hook.code.fault(problem)
    if len(masks) > _MOST_CHOICES:
        raise hook.code.fault(msg("returned more than {n:,} choices", n=_MOST_CHOICES))
    if not masks:
        raise hook.code.fault(msg("returned no choice at all. To take nothing, return [[]]."))
    return tuple(masks)


def _check_wild_cards(hooks: list[Hook]) -> None:
    for hook in hooks:
        check_each_card(_captures_by, hook)


def _called(hooks: list[Hook], state: State, seat: int) -> list[Hook]:
    """Those that are to be asked a question, which changes nothing in the state."""
    called = [hook for hook in hooks if hook.is_called(state, seat, 0)]
    state.plugin_work += len(called)
    return called


def _playable(hooks: list[Hook], book: Rulebook, state: State, hand: int, takers: int) -> int:
    for hook in _called(hooks, state, state.seat):
        facts = state.facts(state.seat)
        answer = hook.ask(facts, Position(book, facts), card_set(hand), card_set(takers & hand))
        if answer is not None:
            playable, hand = hand, hook.mask(answer, _CARDS)
            if strays := cards_in(hand & ~playable):
                raise hook.code.fault(
                    msg("offered {card}, which is not among the playable cards", card=strays[0])
                )
            # The kernel sees to it that a plugin's move is on offer, if that is all that is left.
            if not (hand or facts.passes[facts.seat] or book.config.moves_hook):
                raise hook.code.fault(msg("left no card to play"))
            if hand != playable:
                hook.confirm(state, state.seat, 0, card_set(hand))
    return hand


def _stack(hooks: list[Hook], book: Rulebook, state: State, cards: int, stack: int) -> int:
    for hook in _called(hooks, state, state.seat):
        table, jokers = table_of(book, state, state.seat), book.config.jokers
        answer = hook.ask(table._facts, table, card_set(cards), card_set(stack))
        if answer is not None:
            before, stack = stack, hook.mask(answer, _CARDS)
            strays = stack & jokers & ~(cards | state.captured[state.side])
            if strays or (stack and (stack ^ cards) & ~jokers):
                wanted = msg("no cards, or the three of the month with any of the mover's jokers")
                raise hook.code.wrong(card_set(stack), wanted)
            if stack != before:
                hook.confirm(state, state.seat, 0, card_set(stack))
    return stack


def _sale(
    hooks: list[Hook], book: Rulebook, state: State, hand: int, people: int
) -> list[tuple[str, int]]:
    position, lines = Position(book, state.facts(state.dealer)), []
    made = combinations_in(book, state, hand)
    for hook in hooks:
        answer = hook.ask(position._facts, position, pile_of(hand, position), people, made)
        for line in hook.listed(() if answer is None else answer, _LINES):
            if not (isinstance(line, tuple | list) and len(line) == 2):
                raise hook.code.wrong(line, _LINES)
            why = translated(line[0]) if isinstance(line[0], Mapping) else as_text(line[0])
            lines.append((why, hook.code.whole_number(line[1])))
    return lines


def _allowed(hooks: list[Hook], book: Rulebook, state: State, seat: int, allowed: bool) -> bool:
    for hook in _called(hooks, state, seat):
        facts = state.facts(seat)
        answer = hook.ask(facts, Position(book, facts), allowed)
        allowed = hook.verdict(allowed, state, seat, answer)
    return allowed


def _next_dealer(hooks: list[Hook], book: Rulebook, state: State) -> int:
    dealer, seat = state.next_dealer, closing_seat(state)
    for hook in _called(hooks, state, seat):
        answer = hook.ask(state.facts(0), result_of(book, state), dealer)
        if answer is not None and _seat(hook, answer) != dealer:
            hook.confirm(state, seat, 0, answer)
            dealer = answer
    return dealer


def _seat(hook: Hook, answer: object) -> int:
    seats = range(hook.book.config.seats)
    if type(answer) is not int or answer not in seats:
        raise hook.code.wrong(answer, msg("a seat, {seats}", seats=any_of(seats)))
    return answer


def _champion(hooks: list[Hook], book: Rulebook, state: State) -> int:
    side, seat = int(codes.NOBODY), closing_seat(state)
    for hook in _called(hooks, state, seat):
        table = table_of(book, state, seat)
        if (answer := hook.ask(table._facts, result_of(book, state), table)) is not None:
            side = book.config.side_of[_seat(hook, answer)]
            hook.confirm(state, seat, 0, answer)
    return side


def _match_over(hooks: list[Hook], book: Rulebook, state: State) -> bool:
    over, seat = False, closing_seat(state)
    for hook in _called(hooks, state, seat):
        over = hook.verdict(over, state, seat, hook.ask(state.facts(0), result_of(book, state)))
    return over


def _who_forbids(playable: list[Hook], capturers: list[Hook], state: State, move: Move) -> str:
    """The first plugin to take away a move that the variant's own rules allow."""
    cards, hand = mask_of(move.cards), state.hands[state.seat]
    is_choosing = state.phase in (codes.PHASE_PLAY, codes.PHASE_OFFER)
    if is_choosing and move.kind == "play" and cards & hand:
        bits = [BIT_OF[card.id] for card in cards_in(hand)]
        takers = sum(bit for bit in bits if any(captures.captures(state, state.seat, bit, True)))
        for hook in playable:
            if not cards & (hand := _playable([hook], hook.book, state, hand, takers)):
                return hook.code.plugin
    if is_choosing and (cards & hand or (move.kind == "pass" and state.passes[state.seat])):
        return next((offer.site.plugin for offer in state.offered if offer.is_required), "")
    if state.phase == codes.PHASE_TAKE and move.kind == "take":
        choices = captures.usual_captures(state, state.pending)
        for hook in capturers:
            was_allowed = cards in choices
            choices = _captures([hook], hook.book, state, state.seat, state.pending, choices)
            if was_allowed and cards not in choices:
                return hook.code.plugin
    return ""


_KERNEL_SLOTS: dict[str, tuple[str, Callable[..., object]]] = {
    "koikoi_captures": ("captures_hook", _captures),
    "koikoi_playable": ("playable_hook", _playable),
    "koikoi_stack": ("stack_hook", _stack),
    "koikoi_may_stop": ("stop_hook", _allowed),
    "koikoi_may_call": ("call_hook", _allowed),
    "koikoi_payments": ("payment_hook", amend_payments),
    "koikoi_next_dealer": ("dealer_hook", _next_dealer),
    "koikoi_match_over": ("match_over_hook", _match_over),
    "koikoi_match_winner": ("champion_hook", _champion),
}


def _wild_cards(plugin: Plugin, book: Rulebook) -> int:
    """The cards for which a plugin's `koikoi_captures` is asked."""
    for hook in implementations([plugin], "koikoi_wild_cards", book):
        if (answer := hook.ask(None)) is not None:
            return hook.mask(answer, _CARDS)
    return mask_of(EVERY_CARD)


def _in_use(plugin: Plugin) -> Plugin:
    """The plugin without the hooks whose `when` is false under its options."""
    hooks = {name: hook for name, hook in plugin.hooks.items() if condition_of(plugin, name)}
    return replace(plugin, hooks=hooks)


def attach(plugins: Sequence[Plugin], book: Rulebook, is_checked: bool = False) -> None:
    """Install the kernel's callbacks. A hook that none implements costs nothing."""
    if any(hook.when is not True for plugin in plugins for hook in plugin.hooks.values()):
        book.attach_checked = partial(attach, plugins, is_checked=True)
    plugins = plugins if is_checked else [_in_use(plugin) for plugin in plugins]
    by_name = {name: implementations(plugins, name, book, is_checked) for name in _KERNEL_SLOTS}
    for name, (slot, combine) in _KERNEL_SLOTS.items():
        if hooks := by_name[name]:
            setattr(book.config, slot, partial(combine, hooks, book))
            book.calls_python = True
    capturers = [plugin for plugin in plugins if "koikoi_captures" in plugin.hooks]
    for plugin, hook in zip(capturers, by_name["koikoi_captures"], strict=True):
        hook.wild_cards = _wild_cards(plugin, book)
        book.config.wild_cards |= hook.wild_cards
    book.name_winner = tuple(hook.code.plugin for hook in by_name["koikoi_match_winner"])
    book.config.plugins_end_match = bool(by_name["koikoi_match_over"] or book.name_winner)
    attach_acts(plugins, book, is_checked)
    book.check_wild_cards = partial(_check_wild_cards, by_name["koikoi_captures"])
    book.who_forbids = partial(_who_forbids, by_name["koikoi_playable"], by_name["koikoi_captures"])
    if sellers := implementations(plugins, "koikoi_sale", book):
        book.price_sale = partial(_sale, sellers, book)
    watchers = implementations(plugins, "koikoi_event", book)
    book.watchers += [partial(hook.ask, None) for hook in watchers]
