cimport cython
from libc.stdint cimport uint64_t
from koikoi.kernel cimport codes

cdef uint64_t GAMMA, FIRST_MULTIPLIER, SECOND_MULTIPLIER, LOW_64, FRACTION
cdef uint64_t WAYS[codes.MASK_BITS]

@cython.final
cdef class Rng:
    cdef uint64_t state, spare
    cdef int spare_parts

    cpdef void restart(self, uint64_t seed, uint64_t stream) noexcept
    @cython.locals(word=uint64_t)
    cpdef uint64_t next_word(self) noexcept
    @cython.locals(scaled=uint64_t)
    cpdef uint64_t below(self, uint64_t bound) noexcept
    @cython.locals(scaled=uint64_t, ways=uint64_t, rest=uint64_t, stop=uint64_t, other=uint64_t)
    cdef void shuffle(self, uint64_t* cards, uint64_t size) noexcept
