cimport cython
from libc.stdint cimport int64_t
from koikoi.kernel cimport bits, codes, formulas, scoring
from koikoi.kernel.state cimport Holding, State
from koikoi.kernel.config cimport ModifierRow, YakuRow

@cython.locals(row=YakuRow, rival=YakuRow)
cdef int best_slot(State state, Holding holding) noexcept
cdef int64_t paid_points(State state, Holding holding) noexcept
cpdef list paid_yaku(State state, Holding holding)
cdef bint doubles(State state, int64_t points) noexcept
@cython.locals(holding=Holding)
cpdef int64_t payout(State state, int seat, list applied) except -1
cpdef int64_t share_of(State state, int seat, int payer, list applied) except -1
@cython.locals(row=ModifierRow, largest=int64_t)
cdef int64_t score_for(State state, int seat, int64_t base, list applied) except -1
cdef int64_t _saturate(int64_t value) noexcept
