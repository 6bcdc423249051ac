cimport cython
from libc.stdint cimport int64_t
from koikoi.kernel cimport codes, ledger
from koikoi.kernel.config cimport Config
from koikoi.kernel.state cimport State

cpdef list refunds(Config config, list held, list changes, list order)
cdef int64_t _means(Config config, int64_t held, int64_t owed) noexcept
@cython.locals(is_netted=bint, unpaid=int, let_off=int, amount=int64_t)
cdef forgive_round(State state)
cdef forgive_payment(State state, tuple payment)
cdef list _refunds_after(State state, list changes)
