cimport cython
from libc.stdint cimport uint64_t
from koikoi.kernel cimport masks
from koikoi.kernel.facts cimport Snapshot

cdef masks.Masked _EMPTY_PILE

cdef class Position:
    cdef readonly object _rules
    cdef readonly Snapshot _facts
    cdef bint _inside_yaku

@cython.final
cdef class Side:
    cdef Position _position
    cdef int _side

@cython.final
cdef class RuleFunction:
    cdef object code, function, rules
    cdef bint inside_yaku
    cdef readonly bint wants_history

    @cython.locals(position=Position)
    cpdef answer(self, Snapshot facts)

cdef Snapshot _read(Position position)
cpdef pile_of(uint64_t mask, position)
