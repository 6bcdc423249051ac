cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport codes
from koikoi.kernel.facts cimport Facts
from koikoi.kernel.state cimport Holding, State
from koikoi.kernel.tables cimport Formula, Step

ctypedef int64_t* Stack

cdef int64_t within_limit(int64_t value, str rule) except? -1
@cython.locals(steps=tuple, stack=Stack, top=int, place=int, step=Step, value=int64_t,
               facts=Facts)
cdef int64_t evaluate(Formula formula, State state, int seat) except? -1
@cython.locals(op=int, holding=Holding)
cdef int64_t _operand(Step step, State state, int seat) except? -1
cdef uint64_t _pile(int op, State state, int seat) noexcept
@cython.locals(slot=int)
cdef int64_t _yaku_value(Holding holding, int64_t row) noexcept
@cython.locals(op=int, outcome=int)
cdef int64_t _combine(Step step, int64_t left, int64_t right) except? -1
