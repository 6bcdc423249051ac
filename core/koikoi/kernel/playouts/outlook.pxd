cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, codes, scoring, seats
from koikoi.kernel.state cimport State
from koikoi.kernel.playouts cimport appraisal, move_values, policies
from koikoi.kernel.playouts.appraisal cimport Goal

cdef int64_t SURE, EVEN, WHOLE, MOST_ODDS
cdef int TURNS, SCORINGS

@cython.final
cdef class Outlook:
    cdef int64_t[3] own_odds, rival_odds
    cdef int64_t chances[codes.MAX_SEATS][12]
    cdef int64_t losses[codes.MAX_SEATS]
    cdef int64_t[4] stops, values
    cdef int scorings
    cdef int64_t takes_odds, held_odds, lying_odds, left_odds, own_caution, rival_caution
    cdef int64_t haul, pace, again, own_rise, rival_rise
    cdef int64_t odds, slow_odds, gain, points_short, points_a_turn
    cdef uint64_t outs

    cdef int64_t of_stopping(self, State state) except? -1
    cdef int64_t of_calling(self, State state, tuple yaku) except? -1
    @cython.locals(last=int, first=int, turn=int, place=int, number=int, scored=int, after=int64_t, chance=int64_t)
    cdef int64_t of_playing_on(self, State state, tuple yaku, bint moves_next) except? -1
    @cython.locals(rival=int, points=int64_t)
    cdef int _weigh_rival(self, State state, tuple yaku, int place, int turns) except -1
    @cython.locals(known=int64_t, ready=int64_t, later=int64_t, passed_up=int64_t, scored=int)
    cdef int64_t _weigh_mover(self, State state, tuple yaku, int turns) except -1
    @cython.locals(first=int64_t)
    cdef int64_t _gained(self, int times) noexcept
    @cython.locals(slack=int64_t, rise=int64_t, odds=int64_t, slow=int64_t, share=int64_t, turn=int)
    cdef void _set_chances(self, int place, int turns, int64_t known, int64_t ready) noexcept
    @cython.locals(goal=Goal, gains=int64_t, odds=int64_t, each=int64_t, points=int64_t, several=int64_t, lack=int)
    cdef int _estimate_odds(self, State state, tuple yaku, int seat, uint64_t out_of_reach) except -1

@cython.locals(total=int64_t, payers=int)
cdef int64_t price(State state, int seat, int64_t points, int side) except -1
@cython.locals(has_called=bint, collects=bint, value=int64_t)
cdef int64_t _unfinished(State state, int64_t points, int64_t passed_up) except? -1
@cython.locals(allowed=bint)
cdef bint _may_call(State state) except -1
cdef int64_t _chance(int64_t odds) noexcept
