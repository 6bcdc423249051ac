cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, captures, codes, moves, payouts, scoring, seats, turns
from koikoi.kernel.state cimport Holding, State
from koikoi.kernel.config cimport Config
from koikoi.kernel.playouts cimport appraisal, move_values, outlook, policies
from koikoi.kernel.playouts.appraisal cimport Appraiser
from koikoi.kernel.playouts.outlook cimport Outlook

cdef int64_t WHOLE, HUNDREDTH, DECISIVE
cdef int MOST_QUESTIONS, MOST_FREE_MOVES

@cython.final
cdef class Planner:
    cdef Config config
    cdef State trial, world
    cdef readonly Appraiser cards
    cdef Outlook outlook
    cdef int64_t keeping, pass_share, paid_share, win_share, hoped_points
    cdef bint is_hasty
    cdef dict ways_to_play

    cpdef uint64_t move(self, State state) except? 0
    @cython.locals(best_merit=int64_t, is_wild=bint)
    cdef uint64_t _best_card(self, State state) except? 0
    cdef int64_t _card_merit(self, State state, uint64_t card, uint64_t unseen) except? -1
    @cython.locals(merit=int64_t, taken=uint64_t, later=int64_t, average=int64_t)
    cdef int64_t _wild_merit(self, State state, uint64_t card, tuple choices, uint64_t unseen) except? -1
    cdef int64_t _capture_merit(self, State state, uint64_t cards, uint64_t unseen) noexcept
    @cython.locals(best_move=uint64_t, best_merit=int64_t)
    cdef uint64_t _best_take(self, State state) except? 0
    @cython.locals(best_move=uint64_t, best_free=uint64_t, merit=int64_t, best_merit=int64_t, free_merit=int64_t)
    cdef uint64_t _best_offer(self, State state) except? 0
    @cython.locals(world=State, trial=State, merit=int64_t, paid=int64_t, cards=uint64_t, played=uint64_t, is_among_cards=bint)
    cdef int64_t _offer_merit(self, State state, offer, uint64_t unseen) except? -1
    cdef int64_t _ending_value(self, State ended, int side) except? -1
    @cython.locals(change=int64_t, more=int64_t, rise=int64_t, seat=int)
    cdef int64_t _price_change(self, State world) except? -1
    @cython.locals(released=uint64_t)
    cdef int64_t _card_change(self, State world, uint64_t unseen) except? -1
    @cython.locals(merit=int64_t, drawn=int64_t)
    cdef int64_t _cards_merit(self, State state, int seat, uint64_t known, uint64_t unseen) noexcept
    @cython.locals(best=uint64_t, best_value=int64_t, most_points=int64_t)
    cdef uint64_t _best_reading(self, State state) except? 0
    @cython.locals(holding=Holding, has_more=bint)
    cdef int64_t _turn_value(self, State state) except? -1
    cdef bint _plays_on(self, State state) except -1
    @cython.locals(is_last=bint)
    cdef int _champion_on_stopping(self, State state) except -2
    cdef void _charge(self, State state) noexcept

@cython.locals(empty_sides=int, other=int)
cdef int64_t _later_price(State state, int seat, int64_t points, int side) except -1
cdef bint _is_decided(State state) noexcept
@cython.locals(lead=int64_t)
cdef int64_t _paid_lead(State state, int side) noexcept
@cython.locals(planner=Planner)
cpdef play_out(State state, tuple planners)
