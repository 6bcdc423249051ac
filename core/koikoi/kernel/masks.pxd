cimport cython
from libc.stdint cimport uint64_t
from koikoi.kernel cimport bits, codes

cdef list _cards
cdef object _no_cards

cpdef card_set(uint64_t mask)

cdef class HashedById:
    pass

cpdef first_card(uint64_t mask)

@cython.final
cdef class Walk:
    cdef uint64_t rest

@cython.locals(cards=Walk)
cpdef walk(uint64_t mask)

cdef class Masked:
    cdef public uint64_t _mask
    cdef public object _owner

    @cython.locals(month=int, cards=uint64_t)
    cpdef list by_month(self, int at_least=*)

@cython.locals(kind=type, cards=Masked)
cpdef holding(Masked like, uint64_t mask, owner)
