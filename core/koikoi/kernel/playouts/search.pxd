cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport codes, turns
from koikoi.kernel.state cimport State
from koikoi.kernel.playouts cimport planning
from koikoi.kernel.playouts.sampling cimport Sampler

cdef int64_t CERTAIN

@cython.final
cdef class Candidate:
    cdef readonly uint64_t move
    cdef readonly int64_t playouts, rivals, margin, bounded_margin, next_deals, match_chance
    cdef readonly int64_t own_change, rivals_change, matches_won, matches_lost

@cython.final
cdef class Search:
    cdef Sampler sampler
    cdef tuple planners
    cdef int64_t safe_lead, dealers_edge, large_margin
    cdef State world, game

    @cython.locals(candidate=Candidate)
    cpdef weigh(self, list candidates, int worlds)
    @cython.locals(chance=int64_t, lead=int64_t, margin=int64_t, deals=int, dealer=int, is_over=bint)
    cdef _add(self, Candidate candidate, State game, int side)
    @cython.locals(size=int64_t)
    cdef int64_t _bounded(self, int64_t margin) noexcept
    @cython.locals(doubt=int64_t, upset=int64_t)
    cdef int64_t _chance_of_holding(self, int64_t lead) except -1

cdef int64_t _final_share(State game, int side) except -1
