cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, codes, moves, scoring, seats, turns
from koikoi.kernel.state cimport State
from koikoi.kernel.config cimport Config
from koikoi.kernel.playouts cimport move_values, policies
from koikoi.kernel.playouts.goals cimport Goal, goals_of

cdef int64_t SURE, WHOLE, MOST_POINTS
cdef int TURNS, SUPPLIES, LACKS

@cython.final
cdef class Planner:
    cdef int64_t[3] own_odds, rival_odds
    cdef int64_t play_weights[16][5]
    cdef int decides[12 * 32 * 16]
    cdef int64_t worth[codes.MAX_CARDS]
    cdef Config config
    cdef State trial
    cdef tuple goals
    cdef int month
    cdef int64_t win, stake, rival_share, value_share, growth_share
    cdef int64_t takes_odds, held_odds, lying_odds, left_odds, own_caution, rival_caution
    cdef int64_t odds, gain
    cdef uint64_t outs

    cpdef uint64_t move(self, State state) except? 0
    @cython.locals(best_merit=int64_t)
    cdef uint64_t _best_card(self, State state) except? 0
    @cython.locals(row=int)
    cpdef int64_t merit_of(self, uint64_t card, uint64_t hand, uint64_t field, uint64_t unseen) noexcept
    @cython.locals(best_move=uint64_t, most=int64_t)
    cdef uint64_t _best_take(self, State state) except? 0
    @cython.locals(total=int64_t)
    cpdef int64_t worth_of(self, uint64_t cards) noexcept
    @cython.locals(goal=Goal, stake=int64_t, value=int64_t, share=int64_t, to_come=int, rest=uint64_t)
    cpdef appraise(self, State state, uint64_t cards)
    @cython.locals(bonus=int64_t, row=int)
    cdef int64_t _hope(self, Goal goal, int64_t called_on, int to_come) noexcept
    cdef uint64_t _free_cards(self, State state) except? 0
    cdef bint _plays_on(self, State state) except -1
    @cython.locals(danger=int64_t, loss=int64_t, odds=int64_t, next_odds=int64_t, going=int64_t, expected=int64_t, lost=int64_t, won=int64_t, rival=int)
    cdef bint _call_pays(self, State state) except -1
    @cython.locals(goal=Goal, gains=int64_t, odds=int64_t, each=int64_t, lack=int, is_own=bint)
    cdef _estimate_odds(self, State state, int side, uint64_t out_of_reach)

@cython.locals(is_last=bint)
cdef bint _may_end_match(State state) noexcept
@cython.locals(planner=Planner)
cpdef play_out(State state, tuple planners)
