cimport cython
from libc.stdint cimport int64_t
from koikoi.kernel cimport codes, formulas, ledger, payouts, scoring, seats
from koikoi.kernel.config cimport ModifierRow
from koikoi.kernel.state cimport State

@cython.locals(any_scored=bint)
cdef bint score_round(State state, int winner) except -1
cdef int pay(State state) except -1
cdef bint score_yaku(State state, int seat) except -1
cdef bint score_all_but(State state, int left_out) except -1
cdef void name_winner(State state, int seat) noexcept
@cython.locals(best=int64_t, score=int64_t)
cdef _name_top_scorers(State state)
cdef recount_winner(State state)
cdef int latest_caller(State state, int sides_left_out) noexcept
@cython.locals(any_scored=bint)
cdef _post_card_points(State state)
@cython.locals(has_shares=bint, dearest=int64_t, share=int64_t, liable=int, modifiers=list,
               dearest_modifiers=list)
cdef _post_score(State state, int scorer)
@cython.locals(is_fixed=bint)
cdef int _liable_caller(State state, int scorer) noexcept
@cython.locals(reason=int, detail=object)
cdef _post_share(State state, int payer, int receiver, int64_t amount, int scorer, int debtor,
                 list modifiers)
@cython.locals(applied=list, row=ModifierRow)
cdef int64_t _share(State state, int scorer, int payer, list modifiers) except? -1
