cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, codes, dealing, turns
from koikoi.kernel.rng cimport Rng
from koikoi.kernel.state cimport State

cdef int SWAPS_A_SAMPLE, SWAPS_TO_START

@cython.final
cdef class Sampler:
    cdef State seen, trial
    cdef list plays
    cdef Rng rng
    cdef int other, size, hand_size, misfits
    cdef uint64_t hand
    cdef uint64_t cards[codes.DECK_SIZE]

    @cython.locals(_swap=int, top=int, place=int)
    cpdef fill(self, State world)
    @cython.locals(hand=uint64_t, place=int)
    cdef uint64_t _first_cards(self) noexcept
    cdef _try_swap(self)
    @cython.locals(card=uint64_t)
    cdef uint64_t _pick(self, uint64_t among) noexcept
    @cython.locals(misfits=int)
    cdef bint _accept(self, uint64_t hand) except -1
    @cython.locals(held=uint64_t, misfits=int, before=State, card=uint64_t)
    cdef int _misfits(self, uint64_t hand) except -1
