"""Decides which questions the scorebook asks about a round. `questions` words them.

The round is settled under a tracer, and each fact that the rules read becomes a question.
"""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from operator import or_
from typing import Any, Literal, NamedTuple, get_args

from koikoi.kernel import codes, payouts, scoring
from koikoi.kernel.state import State
from koikoi.rules.cards import mask_of
from koikoi.rules.effects import Draw, Flip
from koikoi.rules.tracing import Read, Tracer
from koikoi.rules.variant import Variant, rulebook
from koikoi.rules.variant_queries import has_stops, is_played_out, sets_read
from koikoi.scorebook.brief_piles import cuts_of
from koikoi.scorebook.entries import Entry
from koikoi.scorebook.settlement import (
    ImpossibleError,
    lay_out,
    may_declare,
    pays_by_cards,
    rulings_in,
    settle,
)
from koikoi.util.errors import PluginError, RuleError

# In the order that they are asked
FactKey = Literal[
    "score",
    "owes",
    "captured",
    "holds",
    "shown",
    "calls",
    "improved",
    "passed_up",
    "counted_as",
    "cards_left",
    "hand_sizes",
    "hands",
    "stock",
    "field",
    "counters",
    "dealt_to_field",
    "dealt_hands",
    "rulings",
    "paid",
]
OF_SEATS = ("calls", "hands", "hand_sizes", "dealt_hands")


class Fact(NamedTuple):
    """A field of an entry, or of its side `whose`. For calls and hands, `whose` is a seat.

    `id` names a counter, a rule or a set of cards.
    """

    key: FactKey
    whose: int | None = None
    id: str = ""


def value_of(entry: Entry, fact: Fact) -> Any:
    if fact.key == "calls":
        return entry.calls.count(fact.whose)
    if fact.key in OF_SEATS:
        return dict(enumerate(getattr(entry, fact.key))).get(fact.whose or 0)
    value = getattr(entry if fact.whose is None else entry.sides[fact.whose], fact.key)
    return dict(value).get(fact.id) if fact.id else value


def was_played_out(variant: Variant, entry: Entry) -> bool:
    """Whether the cards ran out in a game where every pile then scores."""
    return entry.ending == "exhausted" and scores_every_pile(variant)


def scores_every_pile(variant: Variant) -> bool:
    """Whether the usual end of a round is that the cards run out, and all the piles are counted."""
    return is_played_out(variant) or rulebook(variant).config.cards_need_exhaustion


class FactFinder:
    """Finds the `facts` that an entry must give. If those are all right, so is the score.

    `state` is the newly opened round, and the entry has been through `with_cards_named`. An answer
    can make the rules read more, so build a new one after each change. With `needs_factor`, the
    round's multiplier is wanted however the round ends.
    """

    def __init__(
        self,
        variant: Variant,
        players: Sequence[str],
        state: State,
        entry: Entry,
        needs_factor: bool,
    ):
        self._variant, self._book, self._entry = variant, rulebook(variant), entry
        self._needs_factor = needs_factor
        self._config = config = state.config
        self._month = state.month
        self.sure = {*self._facts_of_ending()}  # wanted whatever the rules read
        self.tracer = Tracer(self._book, self._is_known, rulings_in(entry))
        settled = partial(self._settled, players, state)
        outcome, found = settled(entry), {*self.sure, *self._given()}
        held = mask_of(card for side in entry.sides for card in side.captured)
        if held & config.either_or_card and not config.takes_best_reading:
            kinds = self._book.sets.readings.values()
            if {settled(replace(entry, counted_as=kind)) for kind in kinds} != {outcome}:
                found.add(Fact("counted_as"))
        found |= {fact for read in self.tracer.reads for fact in self._facts_for(read)}
        if may_declare(state, entry):
            found |= {Fact("dealt_hands", seat) for seat in range(config.seats)}
            found |= {Fact("dealt_to_field")} if self._pays_for_field() else set()
        order = get_args(FactKey).index
        own = None if entry.winner is None else config.side_of[entry.winner]
        self.facts = sorted(
            found,
            key=lambda f: (order(f.key), f.id, f != Fact("captured", own), f.whose or 0),
        )

    @property
    def misses_turns(self) -> bool:
        """Whether a plugin's hook tried to read the history of turns, which an entry lacks."""
        return Read("turns") in self.tracer.reads

    def cards_read(self, fact: Fact) -> int:
        """The cards that the rules may look for in a hand or on the field."""
        functions = {"field": ["on_field"], "dealt_to_field": ["dealt_to_field"]}
        # Include formulas that have not run, so that the cards on offer do not change with each
        # answer.
        looked = sets_read(self._variant, *functions.get(fact.key, ()))
        if fact.key == "dealt_to_field" and self._pays_for_field():
            return self._config.deck
        for read in self.tracer.reads:
            if self._facts_for(read) == [fact]:
                looked += [self.tracer.singled_out[read], *self.tracer.counted[read]]
        return reduce(or_, looked, 0) & self._config.deck

    def only_counts(self, side: int) -> bool:
        """Whether a pile was read only by counting the sets that a pile in brief tells of."""
        read, sets = Read("captured", side), self._book.sets
        known = {sets.compile_name(name).members(self._month) for name in cuts_of(self._variant)}
        is_scored = Fact("captured", side) in self.sure or "opponent_points" in self.tracer.names
        is_told_apart = self.tracer.singled_out[read] or not self.tracer.counted[read] <= known
        return not (is_scored or is_told_apart)

    def _pays_for_field(self) -> bool:
        """Whether a deal check that pays may look at the dealt field."""
        return any(
            check.then == "pay" and (check.in_ == "field" or Read("field") in self.tracer.reads)
            for check in self._variant.deal_checks.values()
        )

    def _settled(self, players: Sequence[str], state: State, entry: Entry) -> object:
        """Settle a copy of the round under the tracer, and return its outcome for comparison."""
        ended = state.refereed_copy()
        try:
            lay_out(self._variant, ended, entry, self.tracer)
            if self._needs_factor:
                payouts.common_factor(ended.copy(), ended.dealer)
            if entry.ending == "stop":
                _run_modifiers(ended.copy())
            settle(self._variant, players, ended, entry)
        except (ImpossibleError, RuleError, PluginError) as error:
            return type(error)
        finally:
            effects = (step[-1].effect for step in ended.log if step[0] == codes.LOG_EVENT)
            if any(isinstance(effect, Draw | Flip) for effect in effects):
                self.tracer.reads.add(Read("turns"))  # nobody enters the order of the stock
        carried = [ended.counters[place] for place in sorted(ended.config.lasting_places)]
        numbers = [*ended.scores, *ended.totals, *ended.wins, *carried]
        return (*numbers, ended.next_dealer, ended.next_round, ended.phase)

    def _is_known(self, read: Read) -> bool:
        """Whether a fact follows from the rules, or is of a pile that is always entered."""
        return all(fact.key == "captured" and fact in self.sure for fact in self._facts_for(read))

    def _facts_of_ending(self) -> Iterator[Fact]:
        """What the kernel's own steps read for an ending, apart from any formula or plugin."""
        entry, config, sides = self._entry, self._config, range(self._config.sides)
        if entry.ending == "deal-check":
            yield from [Fact("shown")] * pays_by_cards(self._variant, entry)
            return
        # Always ask for lasting counters, since any later round may read them.
        for row in self._book.counters.rows if self._book.act_in_play else ():
            if row.lasts == "match":
                owners = sides if row.per == "side" else [None]
                yield from (Fact("counters", whose, row.id) for whose in owners)
        own = None if entry.winner is None else config.side_of[entry.winner]
        if entry.ending in ("plugin", "counted") and own is not None:
            yield Fact("score")
        if entry.ending == "counted":
            if self._variant.payment != "bank" and config.sides > 2:
                yield from (Fact("owes", side) for side in sides if side != own)
            return
        if entry.ending == "plugin" and (own is None or entry.score is not None):
            return
        all_score = config.everyone_scores or was_played_out(self._variant, entry)
        yield from (Fact("captured", side) for side in sides if all_score or side == own)
        if has_stops(self._variant):
            yield from self._facts_of_calls(own)

    def _facts_of_calls(self, own: int | None) -> Iterator[Fact]:
        entry, config, variant = self._entry, self._config, self._variant
        rule = variant.unfinished_call if entry.ending == "exhausted" else "forfeit"
        may_be_won = config.everyone_scores or variant.exhausted == "dealer-wins"
        # With only two sides, the loser pays whether they called or not.
        caller_pays_all = variant.payment == "caller-pays" and config.sides > 2
        if rule != "forfeit" or (caller_pays_all and (own is not None or may_be_won)):
            seats = range(config.seats)
            yield from (Fact("calls", seat) for seat in seats if config.side_of[seat] != own)
        callers = [config.side_of[seat] for seat in entry.calls]
        if caller_pays_all and variant.liable_caller == "last-unimproved":
            # The winner's own call, if it came later, lets the others off.
            yield from (Fact("calls", seat) for seat in range(config.seats))
            yield from (Fact("improved", side) for side in callers[-1:] if side != own)
        if rule == "collect":
            callers = callers[-1:]
        for side in callers if rule != "forfeit" else ():
            yield Fact("captured", side)
            if rule == "lose":
                yield Fact("improved", side)
                yield from [Fact("passed_up", side)] * (not entry.sides[side].improved)

    def _facts_for(self, read: Read) -> list[Fact]:
        """The facts to ask for, to answer one read. Empty if the answer follows from the rules."""
        entry, config = self._entry, self._config
        if entry.ending == "deal-check":
            return self._facts_at_the_deal(read)
        acts = bool(self._book.act_in_play)
        # In a regular game each turn uses one hand card, so the winner's hand size implies the
        # others'.
        is_regular = not (acts or config.plays_out_stock or config.jokers)
        match read.name:
            case "captured" | "field" | "dealt_to_field" | "rulings":
                return [Fact(read.name, read.whose, read.id)]
            case "counted_as":
                return [Fact("captured", side) for side in range(config.sides) if config.readings]
            case "calls" if has_stops(self._variant):
                seats = range(config.seats)
                return [Fact("calls", seat) for seat in seats if config.side_of[seat] == read.whose]
            case "counters" if acts:
                return [Fact("counters", read.whose, read.id)]
            case "hand" if entry.ending != "exhausted":
                return [Fact("hands", read.whose)]
            case "cards_left" if entry.ending != "exhausted":
                follows = read.whose == entry.winner or (is_regular and entry.ending == "stop")
                return [Fact("cards_left") if follows else Fact("hand_sizes", read.whose)]
            case "stock" if not (entry.ending == "exhausted" and config.plays_out_stock):
                # The stock's size follows from the hands, unless some turns may take no card from
                # it, the field may be refilled from it, or a plugin may end the round in mid-turn.
                misses = self._variant.draw == "after-miss"
                if not is_regular or misses or config.dealer_claims or entry.ending == "plugin":
                    return [Fact("stock")]
                return [Fact("cards_left")] if entry.ending == "stop" else []
        return []

    def _facts_at_the_deal(self, read: Read) -> list[Fact]:
        """Like `_facts_for`, for a deal that ended before any turn."""
        match read.name:
            case "field" | "dealt_to_field":
                return [Fact("dealt_to_field")]
            case "captured" | "stock" if self._config.dealer_claims:
                return [Fact(read.name, read.whose)]
            case "hand":
                return [Fact("hands", read.whose)]
            case "rulings":
                return [Fact("rulings", read.whose, read.id)]
        return []

    def _given(self) -> Iterator[Fact]:
        """The facts already entered. They stay on the form, so that they can be removed."""
        entry = self._entry
        yield from (Fact("counters", None, name) for name, _ in entry.counters)
        for side, one in enumerate(entry.sides):
            yield from (Fact("counters", side, name) for name, _ in one.counters)
            yield from (Fact("rulings", side, rule) for rule, _ in one.rulings)
            yield from (Fact(key, side) for key in ("captured", "paid") if getattr(one, key))
            yield from [Fact("owes", side)] * (one.owes is not None and entry.ending == "counted")
        yield from (Fact("calls", seat) for seat in entry.calls)
        yield from (Fact("hands", seat) for seat, cards in enumerate(entry.hands) if cards)
        for key in ("counted_as", "cards_left", "field", "dealt_to_field"):
            yield from [Fact(key)] * bool(getattr(entry, key))


def _run_modifiers(state: State) -> None:
    """Run the modifiers even before there is a yaku, so that questions do not appear halfway."""
    with contextlib.suppress(RuleError, PluginError):
        scoring.count_yaku(state, state.seat)
        for payer in range(state.config.sides):
            if payer != state.side:
                payouts.share_of(state, state.seat, payer, None)
