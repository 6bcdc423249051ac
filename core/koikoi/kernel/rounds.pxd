cimport cython
from koikoi.kernel cimport codes, ledger, seats, shortfall
from koikoi.kernel.state cimport State

cpdef start_match(State state, int dealer)
cpdef bint is_void(State state) noexcept
cdef pay_as_saved(State state)
cpdef go_on_as_saved(State state, int dealer)
cdef void_deal(State state, int ending, str rule)
@cython.locals(is_tied=bint)
cdef close_round(State state)
@cython.locals(is_last=bint)
cdef bint judge_match(State state, bint is_decided, bint is_tied) except -1
cdef int _remember_result(State state) except -1
cdef int _next_dealer(State state) except -1
cpdef bint is_knockout(State state) noexcept
cpdef bint reaches_target(State state) noexcept
