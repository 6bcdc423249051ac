cimport cython
from libc.stdint cimport int64_t
from koikoi.kernel cimport codes, formulas, ledger, payouts, seats, shares
from koikoi.kernel.state cimport State

@cython.locals(all_score=bint, any_scored=bint)
cdef bint score_round(State state, int winner) except -1
@cython.locals(pays_cards=bint, has_any=bint)
cdef int pay(State state) except -1
cdef bint score_yaku(State state, int seat) except -1
cdef bint score_all_but(State state, int left_out) except -1
cdef void name_winner(State state, int seat) noexcept
@cython.locals(best=int64_t, score=int64_t)
cdef _name_top_scorers(State state)
cdef recount_winner(State state)
@cython.locals(any_scored=bint)
cdef _post_card_points(State state)
cdef int64_t _card_points(State state, int side) except? -1
