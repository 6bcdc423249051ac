cimport cython
from libc.stdint cimport int64_t
from koikoi.kernel cimport codes, ledger, payouts, scoring, seats
from koikoi.kernel.config cimport CheckRow, ModifierRow
from koikoi.kernel.state cimport State

@cython.locals(has_shares=bint, dearest=int, dearest_share=int64_t, share=int64_t, liable=int,
               modifiers=list, dearest_modifiers=list, pays_own=bint, payer=int)
cdef post_score(State state, int scorer, bint is_handicap)
@cython.locals(seat=int, check=int, row=CheckRow, payers=object)
cdef post_declared(State state)
@cython.locals(cut_off=int64_t)
cdef int64_t handicap_on(State state, int scorer, int payer, int64_t share) except? -1
@cython.locals(is_fixed=bint, is_alone=bint, is_last=bint)
cdef int _liable_caller(State state, int scorer) except -2
@cython.locals(debtor=int, reason=int, subject=object, detail=object, is_modified=bint,
               steps=object, is_by_failed_call=bint, is_mutual=bint)
cdef _post(State state, int payer, int receiver, int64_t amount, int scorer, int owner,
           list modifiers, bint is_handicap)
@cython.locals(applied=list, row=ModifierRow)
cdef int64_t _share(State state, int scorer, int payer, list modifiers) except? -1
