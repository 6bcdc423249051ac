cimport cython
from libc.stdint cimport uint64_t
from koikoi.kernel cimport bits

cdef object _new

@cython.final
cdef class RuleFunction:
    cdef object code, rules, inside_yaku
    cdef dict answers

cdef _fact(position, int place)
cpdef pile_of(mask, position)
@cython.locals(cards=list, card=uint64_t)
cdef list _listed(uint64_t mask)
