"""Reads the effects that a plugin returns, has the kernel apply them, and logs them."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import Any

from koikoi.hooks.direct_calls import Hook
from koikoi.hooks.offers import offers_of
from koikoi.kernel import bits, codes, ledger, masks
from koikoi.kernel import effects as kernel
from koikoi.kernel.effects import EffectError
from koikoi.kernel.offers import ExtraFlip, ExtraPlay, FollowUp, Question
from koikoi.kernel.state import State
from koikoi.rules import effects
from koikoi.rules.cards import BIT_OF, Card, Cards, card_set, cards_in, set_of
from koikoi.rules.counters import Counter
from koikoi.rules.effects import Effect, NewMove
from koikoi.rules.events import Event, new_event
from koikoi.util.errors import NotationError
from koikoi.util.messages import any_of, as_text, msg, verbatim
from koikoi.util.text import quote

_PLACES = {"hand": codes.PLACE_HAND, "pile": codes.PLACE_PILE, "field": codes.PLACE_FIELD}
_PLAYS = {card: ExtraPlay(card) for card in BIT_OF.values()}


def _move_of(effect: Effect, name: str, cards: Card | Cards = ()) -> NewMove:
    """The move that an effect names. An error in it points at the effect's line."""
    move = NewMove(name, cards)
    object.__setattr__(move, "_line", effect._line)
    return move


def apply_effect(hook: Hook, state: State, seat: int, effect: Effect) -> None:
    """Raises PluginError, at the line that made the effect."""
    run = EffectRun.__new__(EffectRun)  # compiled, this costs far less than `__init__`
    run.hook, run.state, run.seat, run.effect = hook, state, seat, effect
    try:
        (_APPLIERS.get(type(effect)) or _inherited_applier(effect))(run, effect)
    except (EffectError, NotationError) as error:
        raise run._blamed(error) from None


def _inherited_applier(effect: Effect) -> Callable[[EffectRun, Any], None]:
    for kind, applier in _APPLIERS.items():
        if isinstance(effect, kind):
            return applier
    raise EffectError(msg("it is not one of the effects in koikoi.effects"))


class EffectRun:
    """One effect, returned by `hook` at a moment of `seat`."""

    def __init__(self, hook: Hook, state: State, seat: int, effect: Effect) -> None:
        self.hook = hook
        self.state = state
        self.seat = seat
        self.effect = effect

    def as_entry(self) -> ledger.Entry:
        """A `Pay` as an entry for the ledger, without applying it. Raises PluginError."""
        assert isinstance(self.effect, effects.Pay)
        try:
            return self._payment(self.effect)
        except EffectError as error:
            raise self._blamed(error) from None

    def _blamed(self, error: Exception) -> Exception:
        problem, kind = as_text(error), verbatim(type(self.effect).__name__)
        if cards := cards_in(getattr(error, "cards", 0)):
            # Translators: The problem is what is wrong with the card, as "is in nobody's hand".
            problem = msg("{card} {problem}", card=cards[0], problem=problem)
        site = self.hook.site_of(self.effect)
        return site.error(msg("gave a wrong {effect}: {problem}", effect=kind, problem=problem))

    def _rule(self) -> tuple[str, str]:
        return self.hook.code.plugin, as_text(self.effect.why)

    def _capture(self, effect: effects.Capture) -> None:
        self._put(effect, codes.PLACE_PILE, self._seat(effect.seat))

    def _to_hand(self, effect: effects.ToHand) -> None:
        self._put(effect, codes.PLACE_HAND, self._seat(effect.seat))

    def _to_field(self, effect: effects.ToField) -> None:
        self._put(effect, codes.PLACE_FIELD, self.seat)

    def _flip(self, effect: effects.Flip) -> None:
        if self.state.stock_top < self.state.config.deck_size:
            kernel.add_action(self.state, ExtraFlip())
            self._log(self.state.seat)

    def _play(self, effect: effects.Play) -> None:
        named = effect.card
        card = masks.bit_of(named) if type(named) is Card else masks.mask_of(set_of(named))
        if bits.count(card) != 1:
            raise EffectError(msg("it takes one card, not {n}", n=bits.count(card)))
        if not card & self.state.hands[self.state.seat]:
            # Translators: This follows a card's name.
            raise EffectError(msg("is not in the mover's hand"), card)
        kernel.add_action(self.state, _PLAYS[card])

    def _pay(self, effect: effects.Pay) -> None:
        kernel.pay(self.state, self._payment(effect))
        if effect.amount:
            self._log(effect.to if effect.by is None else effect.by)

    def _give_pass(self, effect: effects.GivePass) -> None:
        seat = self._seat(effect.seat)
        kernel.give_passes(self.state, seat, _number("count", effect.count))
        self._prolongs()
        if effect.count and self.state.is_logging:
            self._log(seat, seat=seat)

    def _redeal(self, effect: effects.Redeal) -> None:
        if kernel.redeal(self.state, self._rule()):
            self._prolongs()
            self._log(None)

    def _next_turn(self, effect: effects.NextTurn) -> None:
        seat = self._seat(effect.seat)
        kernel.choose_next_mover(self.state, seat)
        self._prolongs()
        self._log(seat, seat=seat)

    def _then(self, effect: effects.Then) -> None:
        seat = self._seat(effect.seat)
        move = _move_of(effect, effect.name, effect.cards)
        [offer] = offers_of(self.hook, self.state, seat, [move])
        kernel.add_action(self.state, FollowUp(seat, offer))

    def _seat(self, seat: object) -> int:
        if seat is None:
            return self.seat
        if type(seat) is not int or not 0 <= seat < self.state.config.seats:
            known, given = any_of(range(self.state.config.seats)), verbatim(repr(seat))
            raise EffectError(msg("a seat is {seats}, not {value}", seats=known, value=given))
        return seat

    def _prolongs(self) -> None:
        """Note this effect as the one to blame, should the deal or the match never end."""
        self.state.prolonged_by = self.hook.site_of(self.effect)

    def _log(
        self,
        who: int | None,
        shown: tuple[Card, ...] = (),
        source: int | None = None,
        /,
        **settled: Any,
    ) -> None:
        """Log the effect as an event. `settled` replaces its fields with the values applied."""
        if self.state.is_logging:
            self.state.note_detail(codes.LOG_EVENT, 0, self._event(who, shown, source, settled))

    def _event(
        self, who: int | None, shown: tuple[Card, ...], source: int | None, settled: dict[str, Any]
    ) -> Event:
        effect, rule = object.__new__(type(self.effect)), self.hook.code.plugin
        vars(effect).update(vars(self.effect), **settled)  # far quicker than `replace`
        details = {"cards": shown, "effect": effect, "rule": rule, "source": source}
        return new_event("effect", self.state.round, who, **details)

    def _show(self, effect: effects.Show) -> None:
        cards, to = masks.mask_of(effect.cards), effect.to
        state, viewer = self.state, codes.NOBODY if to is None else self._seat(to)
        kernel.check_in_hands(state, cards)
        if to is None:
            kernel.show_cards(state, cards)
        for holder in range(state.config.seats):
            shown = state.hands[holder] & cards
            if not shown or holder == viewer:
                continue
            event = None
            if state.is_logging:
                event = self._event(holder, cards_in(shown), None, {"cards": card_set(shown)})
            if to is None:
                state.note_detail(codes.LOG_EVENT, 0, event)
            else:
                kernel.signal_cards(state, holder, viewer, shown, event)

    def _put(
        self, effect: effects.Capture | effects.ToHand | effects.ToField, place: int, seat: int
    ) -> None:
        state, cards = self.state, masks.mask_of(effect.cards)
        secret = kernel.secret_cards(state) if place == codes.PLACE_HAND else 0
        sources = self._sources(cards, seat) if state.is_logging else {}
        moved = kernel.put_cards(state, cards, place, seat)
        if place == codes.PLACE_HAND:
            self._prolongs()
        for source, held in sources.items():
            # Each secret card has an event of its own, so that they can be counted.
            lost = held & moved
            lots = [0] * bits.count(lost & secret)
            for lot in [lost & ~secret, *lots] if lost & ~secret else lots:
                self._log_moved(effect, lot, source, seat)

    def _sources(self, cards: int, seat: int) -> dict[int | None, int]:
        """The cards by the seat that holds them, with None for the field."""
        state = self.state
        sources: dict[int | None, int] = {}
        for other in range(state.config.seats):
            sources[other] = state.hands[other] & cards
        sources[None] = state.field & cards
        for side in range(state.config.sides):
            sources[seat if state.config.side_of[seat] == side else side] |= (
                state.captured[side] & cards
            )
        if not isinstance(self.effect, effects.ToField):
            sources[None] |= sources.pop(seat)  # a seat loses nothing to itself
        return sources

    def _log_moved(self, effect: Effect, cards: int, source: int | None, seat: int) -> None:
        if isinstance(effect, effects.ToField):
            self._log(source, cards_in(cards), source, cards=card_set(cards))
        else:
            self._log(seat, cards_in(cards), source, cards=card_set(cards), seat=seat)

    def _draw(self, effect: effects.Draw) -> None:
        seat = self._seat(effect.seat)
        if not isinstance(effect.to, str) or effect.to not in _PLACES:
            given = verbatim(repr(effect.to))
            raise EffectError(msg("to must be hand, pile or field, not {value}", value=given))
        count = min(_number("count", effect.count, least=0), codes.MAX_CARDS)
        if drawn := kernel.draw_cards(self.state, count, _PLACES[effect.to], seat):
            shown = () if effect.to == "hand" else cards_in(drawn)
            self._log(seat, shown, seat=seat, count=bits.count(drawn))
        self._prolongs()

    def _add(self, effect: effects.Add) -> None:
        name, seat, counters = effect.counter, self._seat(effect.seat), self.hook.book.counters
        if counters.holds_cards(name):
            raise _holds_cards(counters.row(name))
        place = counters.place(name, self.state.config.side_of[seat])
        if amount := _number("amount", effect.amount):
            kernel.set_counter(self.state, place, self.state.counters[place] + amount)
            self._log_counted(name, seat, {})

    def _reset(self, effect: effects.Reset) -> None:
        seat, counters = self._seat(effect.seat), self.hook.book.counters
        row, side = counters.row(effect.counter), self.state.config.side_of[seat]
        if row.holds == "cards":
            if effect.value is not None:
                raise _holds_cards(row)
            kernel.write_counter(self.state, counters.cards_place(row.id, side), 0)
        value = row.start if effect.value is None else _number("value", effect.value)
        place = counters.place(row.id, side)
        if value != self.state.counters[place]:
            kernel.set_counter(self.state, place, value)
            self._log_counted(row.id, seat, {"value": value})

    def _count_cards(self, effect: effects.AddCards | effects.RemoveCards) -> None:
        state, seat, counters = self.state, self._seat(effect.seat), self.hook.book.counters
        name, side = effect.counter, state.config.side_of[seat]
        place, cards_place = counters.place(name, side), counters.cards_place(name, side)
        before, cards = state.counters[cards_place], masks.mask_of(effect.cards)
        after = before | cards if isinstance(effect, effects.AddCards) else before & ~cards
        kernel.write_counter(state, cards_place, after)
        # The number may have been entered without its cards, as in a scorebook.
        if change := bits.count(after) - bits.count(before):
            kernel.set_counter(state, place, state.counters[place] + change)
            self._log_counted(name, seat, {"cards": masks.card_set(before ^ after)})

    def _log_counted(self, name: str, seat: int, settled: dict[str, Any]) -> None:
        if self.state.is_logging:
            row = self.hook.book.counters.row(name)
            owner = None if row.per == "table" else seat
            self._log(owner, counter=row.id, seat=owner, **settled)

    def _payment(self, effect: effects.Pay) -> ledger.Entry:
        amount = _number("amount", effect.amount, least=0)
        if effect.by is None and effect.to is None:
            raise EffectError(msg("say who pays, with by=, or who is paid, with to="))
        is_settling = self.hook.code.role in ("koikoi_payments", "koikoi_after_round")
        why = codes.FOR_PLUGIN if is_settling else codes.FOR_PLUGIN_IN_PLAY
        return ledger.entry(self._side(effect.by), self._side(effect.to), amount, why, self._rule())

    def _side(self, seat: object) -> int:
        return codes.BANK if seat is None else self.state.config.side_of[self._seat(seat)]

    def _end_round(self, effect: effects.EndRound) -> None:
        if effect.winner is None and effect.score is not None:
            raise EffectError(msg("a score needs a winner"))
        winner = codes.NOBODY if effect.winner is None else self._seat(effect.winner)
        score = -1 if effect.score is None else _number("score", effect.score, least=0)
        if kernel.end_round(self.state, winner, score, self._rule()):
            self._prolongs()
            self._log(effect.winner)

    def _ask(self, effect: effects.Ask) -> None:
        seat, answers = self._seat(effect.seat), effect.answers
        if not isinstance(answers, list | tuple) or not all(
            isinstance(answer, str | NewMove) for answer in answers
        ):
            raise EffectError(msg("answers must be a list of NewMove, or of names"))
        if not answers:
            raise EffectError(msg("a question with no answers would stop the game"))
        moves = [_move_of(effect, one) if isinstance(one, str) else one for one in answers]
        offers = offers_of(self.hook, self.state, seat, moves)
        places = kernel.places_of(self.state, reduce(or_, [offer.cards for offer in offers]))
        kernel.add_action(self.state, Question(seat, as_text(effect.question), offers, places))


_APPLIERS: dict[type, Callable[[EffectRun, Any], None]] = {
    effects.Capture: EffectRun._capture,
    effects.ToHand: EffectRun._to_hand,
    effects.ToField: EffectRun._to_field,
    effects.Draw: EffectRun._draw,
    effects.Flip: EffectRun._flip,
    effects.Play: EffectRun._play,
    effects.Show: EffectRun._show,
    effects.Add: EffectRun._add,
    effects.Reset: EffectRun._reset,
    effects.AddCards: EffectRun._count_cards,
    effects.RemoveCards: EffectRun._count_cards,
    effects.Pay: EffectRun._pay,
    effects.GivePass: EffectRun._give_pass,
    effects.EndRound: EffectRun._end_round,
    effects.Redeal: EffectRun._redeal,
    effects.NextTurn: EffectRun._next_turn,
    effects.Then: EffectRun._then,
    effects.Ask: EffectRun._ask,
}


def _holds_cards(row: Counter) -> EffectError:
    return EffectError(msg("{id} holds cards: use AddCards, or a plain Reset", id=quote(row.id)))


def _number(name: str, value: object, least: int = -codes.MAX_VALUE) -> int:
    if not isinstance(value, int) or not least <= value <= codes.MAX_VALUE:
        problem = msg(
            "{name} must be a whole number from {least:,} to {most:,}, not {value}",
            name=verbatim(name),
            least=least,
            most=codes.MAX_VALUE,
            value=verbatim(repr(value)[:40]),
        )
        raise EffectError(problem)
    return int(value)
