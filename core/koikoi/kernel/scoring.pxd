cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, codes, formulas
from koikoi.kernel.state cimport Holding, State
from koikoi.kernel.tables cimport Clause, Formula, ModifierRow, Tables, YakuRow

ctypedef uint64_t* Words

@cython.locals(extras=int64_t, clause=Clause, beyond=int)
cpdef int64_t clause_extras(tuple clauses, uint64_t cards, int month) except? -2
@cython.locals(holding=Holding)
cpdef int64_t count_yaku(State state, int seat) except -1
@cython.locals(tables=Tables, gates=Words, word=int, fresh=uint64_t, rest=uint64_t, month=int,
               taken=uint64_t, passed=uint64_t, top_bit=uint64_t, number=int, row=YakuRow,
               extras=int64_t, counters=uint64_t, starts_again=bint)
cdef _find_rows(State state, Holding holding, uint64_t cards)
@cython.locals(dropped=Words, word=int, slot=int, row=YakuRow, value=int64_t, points=int64_t,
               stands=bint, number=int)
cdef int64_t _value_rows(State state, Holding holding, int seat) except -1
@cython.locals(condition=Formula)
cdef bint _all_true(tuple conditions, State state, int seat) except -1
cdef int64_t value_of(Formula formula, State state, int seat) except? -1
cpdef bint doubles(State state, int64_t points) noexcept
@cython.locals(holding=Holding, base=int64_t, factor=int64_t, blamed=str, largest=int64_t,
               number=Py_ssize_t, row=ModifierRow, amount=int64_t)
cpdef int64_t payout(State state, int seat, list applied) except -1
cpdef int64_t capped(State state, int64_t score) noexcept
cdef int64_t _saturate(int64_t value) noexcept
