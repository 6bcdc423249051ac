cimport cython
from libc.stdint cimport int64_t
from koikoi.kernel cimport codes, formulas, payouts, scoring, seats
from koikoi.kernel.state cimport State

@cython.locals(any_scored=bint)
cdef bint score_round(State state, int winner) except -1
cdef int pay(State state) except -1
cdef bint score_yaku(State state, int seat) except -1
cdef bint score_all_but(State state, int left_out) except -1
cdef void name_winner(State state, int seat) noexcept
@cython.locals(best=int64_t, score=int64_t)
cdef name_top_scorers(State state)
cdef recount_winner(State state)
cdef int latest_caller(State state, int sides_left_out) noexcept
@cython.locals(any_scored=bint)
cdef _book_with_cards(State state)
@cython.locals(has_shares=bint, pays_own_share=bint, dearest=int64_t)
cdef book(State state, int scorer)
cdef bint _is_fixed(State state) noexcept
cdef int64_t _share(State state, int scorer, int payer) except? -1
