cimport cython
from libc.stdint cimport uint64_t
from koikoi.kernel cimport bits, codes

cdef list _cards
cdef dict _bit_of
cdef object _no_cards, _find_card, _find_cards

@cython.locals(mask=uint64_t, masked=Masked)
cpdef uint64_t mask_of(cards) except? 0xffffffffffffffff
cpdef uint64_t bit_of(card) except 0
cpdef card_set(uint64_t mask)

cdef class EqualToId:
    cdef public str _id
    cdef public Py_hash_t _hash

cpdef first_card(uint64_t mask)

@cython.final
cdef class Walk:
    cdef uint64_t rest

@cython.locals(cards=Walk)
cpdef walk(uint64_t mask)

cdef class Masked:
    cdef public uint64_t _mask
    cdef public object _owner
    cdef public bint _is_traced

    @cython.locals(wanted=int, rest=uint64_t, cards=uint64_t)
    cpdef list by_month(self, int at_least=*)

@cython.locals(kind=type, cards=Masked)
cpdef holding(Masked like, uint64_t mask, owner)
