cimport cython
from libc.stdint cimport int64_t, uint64_t

@cython.final
cdef class Facts:
    cdef public uint64_t captured, opponent_captured, field, dealt_to_field
    cdef public int calls, opponent_calls, cards_left, opponent_cards_left, round
    cdef public int64_t total, opponent_total
    cdef public bint is_dealer
    cdef int64_t answer
    cdef bint read_beyond_captured
