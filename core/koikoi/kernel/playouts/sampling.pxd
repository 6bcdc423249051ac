cimport cython
from libc.stdint cimport uint64_t
from koikoi.kernel cimport bits, captures, codes, deal_checks
from koikoi.kernel.rng cimport Rng
from koikoi.kernel.state cimport State

cdef int SWAPS_A_SAMPLE, SWAPS_TO_START
cdef uint64_t LIKELY

@cython.final
cdef class Sampler:
    cdef readonly State seen
    cdef State trial
    cdef readonly list plays
    cdef Rng rng
    cdef int seat, size, misfits
    cdef int sizes[codes.MAX_SEATS]
    cdef uint64_t[codes.MAX_SEATS] hands, proposed
    cdef uint64_t cards[codes.MAX_CARDS]
    cdef uint64_t likelihoods[codes.MAX_SEATS * codes.MAX_CARDS]
    cdef bint heeds_checks, suspects

    cpdef suspect(self, int seat, uint64_t card, uint64_t percent)
    @cython.locals(other=int)
    cdef void _draw_likely(self, int seat, int place) noexcept
    cpdef fill(self, State world)
    cdef void _propose_first_cards(self) noexcept
    cdef _try_swaps(self)
    cdef uint64_t _pick(self, uint64_t among) noexcept
    cdef bint _accept(self) except -1
    @cython.locals(before=State, card=uint64_t, misfits=int)
    cdef int _misfits(self) except -1
    cdef uint64_t _ever_held(self, int seat) noexcept
