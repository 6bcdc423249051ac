cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, codes
from koikoi.kernel.facts cimport Facts, Numbers
from koikoi.kernel.tables cimport Tables

@cython.final
cdef class Holding:
    cdef uint64_t cards
    cdef int month, size
    cdef bint may_change
    cdef readonly int64_t points, prompting_points
    cdef uint64_t gates[codes.GATE_WORDS]
    cdef int[codes.MAX_YAKU] rows, times
    cdef int64_t[codes.MAX_YAKU] extras, values

@cython.final
cdef class State(Numbers):
    cdef readonly Tables tables
    cdef readonly tuple holdings, wide_choices
    cdef dict called_on
    cdef str void_rule
    cdef public list log
    cdef uint64_t dropped_rows[codes.YAKU_WORDS]
    cdef int64_t stack[codes.STACK_SIZE]

    cpdef copy_from(self, State other)
    cpdef State copy(self)
    cdef void note(self, int code, uint64_t card, uint64_t cards) noexcept
    @cython.locals(numbers=Numbers)
    cpdef unpack(self, tuple packed)
    cpdef State before_payment(self)
    cpdef State seen_by(self, int seat)
    cpdef uint64_t unseen_by(self, int seat) noexcept
    @cython.locals(facts=Facts)
    cpdef Facts facts(self, int seat)
    cpdef assume(self, Facts facts)
