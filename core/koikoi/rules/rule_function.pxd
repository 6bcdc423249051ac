cimport cython
from koikoi.kernel.facts cimport Snapshot
from koikoi.rules.position cimport Position

@cython.final
cdef class RuleFunction:
    cdef object code, function, rules
    cdef bint inside_yaku
    cdef readonly bint wants_history

    @cython.locals(position=Position)
    cpdef answer(self, Snapshot facts)
