"""A quick player who reads both piles: it completes and blocks yaku, and prices a call.

It reads no hidden card, and leaves the state as it was but for `plugin_work`. Its sums are whole
numbers, so that every machine plays alike.
"""

from collections.abc import Mapping

from koikoi.kernel import bits, captures, codes, moves, payouts, scoring, seats, turns
from koikoi.kernel.config import Config
from koikoi.kernel.offers import Offer
from koikoi.kernel.playouts import appraisal, move_values, outlook, policies
from koikoi.kernel.playouts.appraisal import Appraiser
from koikoi.kernel.playouts.outlook import Outlook
from koikoi.kernel.state import State

# A weight of 1, and the merit of a hundredth of a point
WHOLE, HUNDREDTH = 100, 10000
# Greater than any card's merit, and any value of the outlook's
DECISIVE = 1000000000000000
# A move that is tried out is followed through this many questions, by their first answers.
MOST_QUESTIONS = 4
# Free moves are given up after this many in a turn, well before the kernel calls them endless.
MOST_FREE_MOVES = 50


class Planner:
    """A planner keeps intermediate results, so each search needs one of its own.

    One that `is_hasty` tries each way to play a card only once, and trusts that result ever after.
    That suits the playouts of one decision, which meet the same moves again and again.
    """

    def __init__(
        self, config: Config, weights: Mapping[str, tuple[int, ...]], is_hasty: bool = False
    ) -> None:
        self.config = config
        self.trial = State(config)
        self.cards = Appraiser(config, weights)
        self.outlook = Outlook(weights)
        self.keeping, self.pass_share = weights["waiting"]
        self.paid_share, self.win_share, self.hoped_points = weights["offers"]
        self.is_hasty = is_hasty
        # For the moves that play their own card, by seat, name and month: the merit beside that
        self.ways_to_play: dict[tuple[int, str, int], int] = {}
        self.world: State | None = None  # what this decision's moves are tried on, once it is made

    def move(self, state: State) -> int:
        """Its move for the seat that is to move."""
        if state.phase == codes.PHASE_CALL:
            return codes.MOVE_KOIKOI if self._plays_on(state) else codes.MOVE_STOP
        if state.phase == codes.PHASE_TAKE:
            return self._best_take(state)
        if state.phase == codes.PHASE_CHOOSE:
            return self._best_reading(state) << codes.KIND_BITS | codes.MOVE_CHOOSE
        if state.phase == codes.PHASE_PLAY:
            return self._best_card(state) << codes.KIND_BITS | codes.MOVE_PLAY
        return self._best_offer(state)

    def _best_card(self, state: State) -> int:
        rest = state.choices
        if rest & self.config.jokers:  # it is kept and replaced, and the turn is still to be had
            return bits.lowest(rest & self.config.jokers)
        best_card, best_merit = bits.lowest(rest), 0
        if rest == best_card:
            return best_card
        is_wild = (rest | state.field) & self.config.wild_cards != 0
        in_question = policies.months_of(rest) | state.field & self.config.jokers
        self.cards.appraise(state, self.config.deck if is_wild else in_question)
        unseen = state.unseen_by(state.seat)
        while rest:
            card = bits.lowest(rest)
            merit = self._card_merit(state, card, unseen)
            if rest == state.choices or merit > best_merit:
                best_card, best_merit = card, merit
            rest ^= card
        return best_card

    def _card_merit(self, state: State, card: int, unseen: int) -> int:
        hand = state.hands[state.seat]
        if (card | state.field) & self.config.wild_cards:
            choices = captures.captures(state, state.seat, card, True)
            if choices != captures.usual_captures(state, card):
                return self._wild_merit(state, card, choices, unseen)
        return self.cards.merit_of(card, hand, state, unseen)

    def _wild_merit(self, state: State, card: int, choices: tuple[int, ...], unseen: int) -> int:
        """For a card whose captures plugins have changed. A wild one may take more if it waits."""
        merit = -WHOLE * self.cards.worth_of(card)
        for taken in choices:
            if taken:
                merit = max(merit, self._capture_merit(state, taken | card, unseen))
        if card & self.config.wild_cards:
            later = state.cards_left[state.seat] - 1
            average = self.cards.worth_of(unseen) // max(bits.count(unseen), 1)
            merit -= self.keeping * average * later // (later + 2)
        return merit

    def _capture_merit(self, state: State, cards: int, unseen: int) -> int:
        """Cards that the mover would probably get anyway are not worth hurrying for."""
        likely = self.cards.hold_on(cards, state.hands[state.seat], state.field, unseen)
        return WHOLE * self.cards.worth_of(cards) - likely

    def _best_take(self, state: State) -> int:
        self.cards.appraise(state, state.field if state.wide_choices is not None else state.choices)
        unseen = state.unseen_by(state.seat)
        best_move = best_merit = 0
        for number in range(moves.move_count(state)):
            move = moves.move_at(state, number)
            merit = self._capture_merit(state, move >> codes.KIND_BITS, unseen)
            if number == 0 or merit > best_merit:
                best_move, best_merit = move, merit
        return best_move

    def _best_offer(self, state: State) -> int:
        """A free move that gains anything, or else the best move. Of equals, the first is made."""
        if state.choices & self.config.jokers:
            return self._best_card(state) << codes.KIND_BITS | codes.MOVE_PLAY
        count = moves.move_count(state)
        if count == 1:
            return moves.move_at(state, 0)
        unseen = state.unseen_by(state.seat)
        self.cards.appraise(state, self.config.deck)
        best_move = best_merit = best_free = free_merit = 0
        self.world = None
        if not self.is_hasty:
            self.ways_to_play.clear()
        for number in range(count):
            move = moves.move_at(state, number)
            kind, mask = move & codes.KIND_MASK, move >> codes.KIND_BITS
            if kind == codes.MOVE_PLAY:
                merit = self._card_merit(state, mask, unseen)
            elif kind == codes.MOVE_PASS:
                merit = self.pass_share * self.cards.worth_of(unseen) // max(bits.count(unseen), 1)
            else:
                merit = self._offer_merit(state, state.offered[mask], unseen)
                if kind == codes.MOVE_OFFER and state.offered[mask].is_free and number:
                    if merit > free_merit and state.new_moves < MOST_FREE_MOVES:
                        best_free, free_merit = move, merit
                    continue
            if number == 0 or merit > best_merit:
                best_move, best_merit = move, merit
        self._charge(state)
        return best_free if free_merit else best_move

    def _offer_merit(self, state: State, offer: Offer, unseen: int) -> int:
        """What a plugin's move changes: payments, the round's end, prices, and where cards lie."""
        cards = offer.cards
        way = state.seat, offer.name, policies.months_of(cards)
        if bits.count(cards) == 1 and cards & state.hands[state.seat] and way in self.ways_to_play:
            return self.ways_to_play[way] + self._card_merit(state, cards, unseen)
        if self.world is None:
            self.world = move_values.any_world(state)
        world, trial = self.world, self.trial
        trial.copy_from(world)
        played = move_values.try_offer(trial, offer)
        for _question in range(MOST_QUESTIONS):
            if trial.phase == codes.PHASE_ASK:
                played |= move_values.try_offer(trial, trial.offered[0])
        paid = (_paid_lead(trial, world.side) - _paid_lead(world, world.side)) * HUNDREDTH
        is_among_cards = world.phase == codes.PHASE_OFFER
        if trial.step in (codes.STEP_DECREE, codes.STEP_SETTLE) and _is_decided(trial):
            value = self._ending_value(trial, world.side)
            trial.copy_from(world)
            yaku = self.cards.goals_in(world.month)
            merit = paid + (value - self.outlook.of_playing_on(trial, yaku, True)) * HUNDREDTH
            # The outlook allows for the best card, so no card's merit may overrule it.
            return merit + (DECISIVE if merit > 0 else -DECISIVE) * is_among_cards
        played = bits.lowest(played & trial.hands[world.seat] & ~unseen & ~self.config.jokers)
        merit = paid // WHOLE * self.paid_share + self._price_change(world) * HUNDREDTH
        merit += self._card_change(world, unseen)
        if played and played == cards:
            self.ways_to_play[way] = merit
        if played:
            return merit + self._card_merit(world, played, unseen)
        # A harmful move is no way out of a bad discard, which it only puts off.
        return merit - DECISIVE if merit < 0 and is_among_cards else merit

    def _ending_value(self, ended: State, side: int) -> int:
        if ended.winner == codes.NOBODY:
            return 0
        points = scoring.count_yaku(ended, ended.winner)
        if ended.step == codes.STEP_DECREE and ended.decreed_score >= 0:
            score = payouts.fixed_score(ended, ended.winner, ended.decreed_score)
        else:
            score = outlook.price(ended, ended.winner, points, side) if points else 0
        if self.config.side_of[ended.winner] == side:
            return score * WHOLE
        return -score * WHOLE // (self.config.sides - 1)

    def _price_change(self, world: State) -> int:
        """How the trial has changed what each side's win would pay, by multipliers or lost yaku."""
        config, change = self.config, 0
        for place in range(config.sides):
            seat = (world.seat + place) % config.seats
            before, after = scoring.count_yaku(world, seat), scoring.count_yaku(self.trial, seat)
            more = appraisal.points_short(world, seat) + self.hoped_points
            # Yaku that are gained are already in the worth of their cards.
            rise = _later_price(self.trial, seat, min(before, after) + more, world.side)
            rise -= _later_price(world, seat, before + more, world.side)
            change += rise * self.win_share // (-(config.sides - 1) if place else 1)
        return change

    def _card_change(self, world: State, unseen: int) -> int:
        """How the trial has moved cards. One that was hidden counts as an average one."""
        trial, released = self.trial, 0
        for side in range(self.config.sides):
            released |= world.captured[side] & ~trial.captured[side]
        if released:
            self.cards.appraise(world, self.config.deck, released)
        known = (policies.free_cards(world) | released) & ~unseen
        change = self._cards_merit(trial, world.seat, known, unseen)
        change -= self._cards_merit(world, world.seat, known, unseen)
        if released:
            self.cards.appraise(world, self.config.deck)
        return change

    def _cards_merit(self, state: State, seat: int, known: int, unseen: int) -> int:
        side, hand = self.config.side_of[seat], state.hands[seat]
        own = state.captured[side]
        theirs = seats.all_captured(self.config, state) ^ own
        merit = WHOLE * (self.cards.worth_of(own & known) - self.cards.worth_of(theirs & known))
        merit += self.cards.hold_on(known, hand & known, state.field & known, unseen)
        drawn = WHOLE * (bits.count(own & unseen) - bits.count(theirs & unseen))
        drawn += self.cards.hand_share * bits.count(hand & unseen)
        if drawn:
            merit += drawn * (self.cards.worth_of(unseen) // bits.count(unseen))
        return merit

    def _best_reading(self, state: State) -> int:
        """The reading with the best outlook. Of equals, that with the most points."""
        best = best_value = most_points = 0
        for number in range(bits.count(state.choices)):
            reading = bits.nth(state.choices, number)
            self.trial.copy_from(state)
            self.trial.reading = reading
            points = scoring.count_yaku(self.trial, state.seat)
            value = self._turn_value(self.trial.copy())
            if number == 0 or value > best_value or (value == best_value and points > most_points):
                best, best_value, most_points = reading, value, points
        self._charge(state)
        return best

    def _turn_value(self, state: State) -> int:
        """The value of a copy of the state, whose mover is about to count their yaku."""
        yaku = self.cards.goals_in(state.month)
        scoring.count_yaku(state, state.seat)
        holding = state.holdings[state.side]
        has_more = holding.prompting_points > state.marks[state.side]
        if not has_more or scoring.bar_to_stopping(state, state.seat):
            return self.outlook.of_playing_on(state, yaku, False)
        if self._champion_on_stopping(state) == state.side:
            return DECISIVE
        stop = self.outlook.of_stopping(state)
        return max(stop, self.outlook.of_calling(state, yaku)) if seats.turns_left(state) else stop

    def _plays_on(self, state: State) -> bool:
        champion = self._champion_on_stopping(state)
        self._charge(state)
        if champion != codes.NOBODY:
            return champion != state.side
        self.trial.copy_from(state)
        stop = self.outlook.of_stopping(self.trial)
        return self.outlook.of_calling(self.trial, self.cards.goals_in(state.month)) > stop

    def _champion_on_stopping(self, state: State) -> int:
        """The side that would win the match if the mover stopped now, or NOBODY."""
        config = self.config
        is_last = 0 < config.rounds <= state.round
        if not (is_last or config.knockout or config.target_score or config.plugins_end_match):
            return codes.NOBODY
        # Plugins may read the hands as they settle a round.
        self.trial.copy_from(move_values.any_world(state))
        turns.apply(self.trial, codes.MOVE_STOP)
        for _question in range(MOST_QUESTIONS):
            if self.trial.phase == codes.PHASE_ASK:
                turns.apply(self.trial, moves.move_at(self.trial, 0))
        return self.trial.champion if self.trial.phase == codes.PHASE_OVER else codes.NOBODY

    def _charge(self, state: State) -> None:
        """Count the plugins' work on the trial as done for `state`."""
        state.plugin_work += self.trial.plugin_work
        self.trial.plugin_work = 0


def _later_price(state: State, seat: int, points: int, side: int) -> int:
    """As `outlook.price`, for a win that comes once every side has captured something."""
    empty_sides = 0
    for other in range(state.config.sides):
        if not state.captured[other]:
            state.captured[other] = bits.lowest(state.config.deck)
            empty_sides |= 1 << other
    price = outlook.price(state, seat, points, side)
    for other in range(state.config.sides):
        if empty_sides >> other & 1:
            state.captured[other] = 0
    return price


def _is_decided(state: State) -> bool:
    """Whether a round that is ending has its result, which is not left to a count of every pile."""
    return state.step == codes.STEP_DECREE or state.winner != codes.NOBODY


def _paid_lead(state: State, side: int) -> int:
    """A side's lead from what has been paid in play, in hundredths of a point of score."""
    config, lead = state.config, 0
    for other in range(config.sides):
        lead += state.paid[side] - state.paid[other]
    return lead * WHOLE // ((config.sides - 1) * appraisal.lead_of_a_point(config))


def play_out(state: State, planners: tuple[Planner, ...]) -> None:
    """Finish the deal, with a planner for each seat."""
    while state.phase < codes.PHASE_DEAL:
        planner = planners[state.seat]
        turns.apply(state, planner.move(state))
