cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, codes, jokers, scoring
from koikoi.kernel.patterns cimport Clause
from koikoi.kernel.state cimport Holding, State
from koikoi.kernel.config cimport Config, YakuRow
from koikoi.kernel.playouts cimport policies

cdef int64_t SURE, WHOLE, TYPICAL_POINTS, MOST_POINTS
cdef int TURNS, SUPPLIES, LACKS

@cython.final
cdef class Goal:
    cdef readonly uint64_t cards, doubles, triples, musts, either_or, readings
    cdef readonly int64_t points, extra
    cdef int need
    cdef bint wins

    @cython.locals(total=int)
    cdef inline int count(self, uint64_t cards) noexcept
    @cython.locals(wanted=uint64_t, lack=int)
    cdef inline int lack(self, uint64_t held, uint64_t free) noexcept

@cython.final
cdef class Appraiser:
    cdef int64_t play_weights[16][5]
    cdef int[12 * 32 * 17] decides, grows
    cdef int64_t[codes.MAX_CARDS] worth, plain_worth
    cdef uint64_t held[codes.MAX_SEATS]
    cdef int64_t[codes.MAX_SEATS] prizes, points_short
    cdef Config config
    cdef list goals_by_month
    cdef int64_t win, stake, rival_share, safe_share, ready_share, hand_share

    @cython.locals(found=tuple)
    cdef tuple goals_in(self, int month)
    @cython.locals(goal=Goal, card=int, stake=int64_t, share=int64_t, to_come=int, seat=int, row=int, place=int, rest=uint64_t)
    cpdef appraise(self, State state, uint64_t cards, uint64_t released=*)
    @cython.locals(hope=int64_t, prize=int64_t, points=int64_t, lack=int)
    cdef inline int64_t _hope(self, Goal goal, int place, uint64_t free, int row) noexcept
    cdef inline void _add_worth(self, uint64_t cards, int64_t worth) noexcept
    @cython.locals(total=int64_t)
    cpdef int64_t worth_of(self, uint64_t cards) noexcept
    @cython.locals(row=int, first=int, place=int, index=int, merit=int64_t, worth=int64_t, on_field=int64_t, best=int64_t, in_hand=int64_t, to_come=int64_t, taken=int64_t)
    cpdef int64_t merit_of(self, uint64_t card, uint64_t hand, State state, uint64_t unseen) noexcept
    cdef int64_t hold_on(self, uint64_t cards, uint64_t hand, uint64_t field, uint64_t unseen) noexcept

cdef int lead_of_a_point(Config config) noexcept
cdef bint _has_minimum(Config config) noexcept
@cython.locals(holding=Holding, lacking=int64_t)
cdef int64_t points_short(State state, int seat) except -1
@cython.locals(row=YakuRow, first=int)
cdef tuple _goals_of(Config config, int month)
@cython.locals(clause=Clause)
cdef Goal _of_clauses(Config config, YakuRow row, int month)
@cython.locals(goal=Goal)
cdef Goal _new_goal(Config config, YakuRow row, uint64_t cards, int need)
