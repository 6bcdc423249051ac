cimport cython
from libc.stdint cimport int64_t
from koikoi.kernel cimport codes, formulas, moments, payouts, readings, rounds, scoring, seats
from koikoi.kernel.state cimport Holding, State

cdef int end_play(State state, int ending, int winner) except -1
cdef int settle_play(State state) except -1
cdef settle_decree(State state)
cdef _win_by_yaku(State state, int ending, int winner)
cdef win_exactly(State state, int ending, int winner, int64_t score)
cdef draw_round(State state, int ending)
cdef _hands_ran_out(State state)
@cython.locals(is_later=bint)
cdef bint _settles_a_call(State state) except -1
@cython.locals(holding=Holding)
cdef int64_t _merit(State state, int side) except -1
cdef int _latest_caller(State state, int sides_left_out) noexcept
cdef _lose_by_call(State state, int losing)
cdef bint _score_yaku(State state, int seat) except -1
cdef bint _score_all_but(State state, int left_out) except -1
cdef void _name_winner(State state, int seat) noexcept
@cython.locals(best=int64_t, score=int64_t)
cdef _name_top_scorers(State state)
cdef _recount_winner(State state)
cdef _settle(State state, int ending)
@cython.locals(any_scored=bint)
cdef _book_with_cards(State state)
@cython.locals(has_shares=bint, pays_own_share=bint, dearest=int64_t)
cdef _book(State state, int scorer)
cdef int64_t _share(State state, int scorer, int payer) except? -1
cdef bint _is_fixed(State state) noexcept
cpdef int64_t takings(State state) except? -1
