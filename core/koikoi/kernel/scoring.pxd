cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, codes, formulas, seats
from koikoi.kernel.state cimport Holding, State
from koikoi.kernel.config cimport Formula, YakuRow

cpdef int64_t count_yaku(State state, int seat) except -1
# As in turns.pxd, `inline` is for the C compiler. Every turn is counted.
cdef inline int64_t _count_as_read(State state, int seat) except -1
cpdef int64_t points_under(State state, int seat, uint64_t reading) except -1
cpdef int either_or_holder(State state, int seat) noexcept
cpdef uint64_t reading_with_most_points(State state, int seat) except? 0
@cython.locals(holding=Holding)
cdef int bar_to_stopping(State state, int seat) except -1
cdef inline int64_t _count(State state, Holding holding, uint64_t cards, int seat) except -1
@cython.locals(starts_again=bint)
cdef inline void _find_rows(State state, Holding holding, uint64_t cards) noexcept
@cython.locals(row=YakuRow)
cdef void _try_row(State state, Holding holding, int number) noexcept
@cython.locals(row=YakuRow, value=int64_t)
cdef bint _value_rows(State state, Holding holding, int seat) except -1
@cython.locals(row=YakuRow)
cdef int _add_up(State state, Holding holding) except -1
@cython.locals(condition=Formula)
cdef bint all_true(tuple conditions, State state, int seat) except -1
cpdef int64_t value_of(Formula formula, State state, int seat) except? -1
cdef int64_t _evaluate(Formula formula, State state, int seat) except? -1
@cython.locals(holding=Holding)
cdef bint has_bettered_call(State state, int side) except -1
