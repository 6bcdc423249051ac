cimport cython
from libc.stdint cimport int64_t
from koikoi.kernel cimport codes, ledger
from koikoi.kernel.config cimport Config
from koikoi.kernel.state cimport State

cpdef list refunds(Config config, list held, list changes, list order, bint is_whole_round=*)
cdef int64_t _means(Config config, int64_t held, int64_t owed, bint is_whole_round) noexcept
cdef forgive_round(State state)
@cython.locals(unpaid=int, let_off=int, amount=int64_t, reason=int, in_play=bint)
cdef _forgive_settlement(State state, bint is_whole_round)
cdef forgive_payment(State state, tuple payment)
cdef list _refunds_after(State state, list changes, bint is_whole_round)
