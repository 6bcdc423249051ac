cimport cython
from libc.stdint cimport uint64_t

cdef uint64_t GAMMA, FIRST_MULTIPLIER, SECOND_MULTIPLIER, LOW_64, LOW_32

@cython.final
cdef class Rng:
    cdef uint64_t state

    cpdef void restart(self, uint64_t seed, uint64_t stream) noexcept
    @cython.locals(word=uint64_t)
    cpdef uint64_t next_word(self) noexcept
    @cython.locals(fraction=uint64_t, rest=uint64_t)
    cdef uint64_t _fraction(self, uint64_t bound) noexcept
    cpdef int below(self, int bound) noexcept
    @cython.locals(stop=int, fraction=uint64_t, other=int)
    cdef void shuffle(self, uint64_t* cards, int size) noexcept
