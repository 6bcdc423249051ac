cimport cython
from libc.stdint cimport uint64_t
from koikoi.kernel cimport bits

cdef list _cards

@cython.locals(cards=list, place=Py_ssize_t, card=uint64_t)
cpdef list listed(uint64_t mask)

cdef class Masked:
    cdef public uint64_t _mask
    cdef readonly object _owner

@cython.locals(cards=Masked)
cpdef holding(kind, uint64_t mask, owner)
