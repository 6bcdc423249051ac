cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, codes, deal_checks, dealing, first_dealer, payouts, rounds, turns
from koikoi.kernel.rng cimport Rng
from koikoi.kernel.state cimport Holding, State
from koikoi.kernel.config cimport CheckRow
from koikoi.kernel.playouts cimport policies
from koikoi.kernel.playouts.lineup cimport Lineup

cdef int MOST_NAMES_HELD

@cython.final
cdef class Tally:
    cdef readonly int64_t matches, match_wins, match_ties, deals, played_deals, turns
    cdef readonly int64_t first_dealer_wins, knockouts, targets_reached, called_rounds
    cdef readonly int64_t decisions_with_offers
    cdef readonly int64_t rounds, won_rounds, yaku_rounds, doubled, capped
    cdef readonly int64_t margin, score, dealer_wins, dealer_margin, offers, calls, winning_calls
    cdef readonly int64_t side_wins[codes.MAX_SEATS]
    cdef readonly int64_t endings[codes.ENDINGS]
    cdef readonly int64_t[codes.MAX_YAKU] yaku_wins, yaku_points, unpaid_points
    cdef readonly int64_t small_scores[codes.SMALL_SCORES]
    cdef readonly list check_matches, modifier_wins
    cdef readonly dict other_scores, offered, taken

    cpdef add_decision(self, State state, uint64_t move)
    cdef _add_offers(self, State state, uint64_t move)
    cpdef add_deal(self, State state, int first)
    @cython.locals(calls=int64_t, gains=int64_t)
    cdef inline void _add_sides(self, State state, int first) noexcept
    cdef _add_match(self, State state, int first)
    @cython.locals(row=CheckRow)
    cdef _add_checks(self, State state)
    @cython.locals(holding=Holding, is_by_cards_alone=bint)
    cdef _add_win(self, State state)
    @cython.locals(holding=Holding, is_paid=bint)
    cdef _add_yaku(self, State state, int side)

cdef int64_t _gain(State state, int side) noexcept
cdef int _has_won(State state, int side) noexcept
@cython.locals(lost=int64_t)
cdef int64_t _winnings(State state, int winner) noexcept
cpdef uint64_t match_seed(Rng rng, uint64_t seed, uint64_t number) noexcept
@cython.locals(rng=Rng, number=uint64_t)
cpdef play_matches(Tally tally, State state, uint64_t seed, numbers, int first, Lineup lineup)
cdef _play_out(Tally tally, State state, Lineup lineup, Rng rng)
@cython.locals(rng=Rng)
cpdef list play_deals(Tally tally, State state, bint is_greedy, int deals)
