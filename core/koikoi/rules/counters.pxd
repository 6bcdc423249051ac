cimport cython
from koikoi.kernel cimport codes

@cython.final
cdef class Counters:
    cdef readonly tuple rows
    cdef list _blocks
    cdef tuple _last_blocks, _are_shared
    cdef dict _numbers
    cdef object _names

    cpdef int index(self, name) except -1
    cpdef int code(self, name) except? -1
    cpdef int place(self, name, int side) except -1
    cpdef bint holds_cards(self, name) except -1
    @cython.locals(block=int)
    cpdef int cards_place(self, name, int side) except -1
