cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, codes

@cython.final
cdef class WeightedSet:
    cdef uint64_t planes[codes.MONTHS * codes.WEIGHT_BITS]
    cdef bint weighted

    cpdef int count(self, uint64_t cards, int month) noexcept
    cpdef uint64_t members(self, int month) noexcept

@cython.final
cdef class Clause:
    cdef readonly WeightedSet cards
    cdef readonly int count
    cdef readonly int64_t extra

@cython.final
cdef class Pattern:
    cdef readonly tuple clauses, groups
    cdef int months_needed[codes.MONTH_SIZE]
    cdef int largest_group

    @cython.locals(clause=Clause)
    cpdef int64_t extras(self, uint64_t cards, int month) noexcept
    cpdef int times_grouped(self, uint64_t cards) noexcept
    @cython.locals(clause=Clause)
    cpdef uint64_t telling_cards(self, uint64_t cards, int month) except? 0
    @cython.locals(clause=Clause)
    cpdef int shortfall(self, uint64_t held, uint64_t free, int month) except -2
    @cython.locals(size=int, is_fuller=bint)
    cpdef uint64_t cards_to_group(self, uint64_t held, uint64_t free) except? 0
