cimport cython
from libc.stdint cimport uint64_t
from koikoi.kernel cimport masks

cdef class Position:
    cdef readonly object _rules
    cdef tuple _facts
    cdef bint _inside_yaku, _read_beyond_captured

@cython.final
cdef class RuleFunction:
    cdef object code, function, rules
    cdef bint inside_yaku

    @cython.locals(position=Position)
    cpdef answer(self, tuple facts)

cdef _fact(Position position, int place)
cpdef pile_of(uint64_t mask, position)
