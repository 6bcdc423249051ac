cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport codes, policies, rounds, turns
from koikoi.kernel.sampling cimport Sampler
from koikoi.kernel.state cimport State

cdef int64_t CERTAIN

@cython.final
cdef class Candidate:
    cdef readonly uint64_t move
    cdef readonly int64_t playouts, margin
    cdef int64_t match_chance

@cython.locals(seat=int, world=State, game=State, _world=int, candidate=Candidate)
cpdef weigh(Sampler sampler, list candidates, int worlds, int64_t safe_lead)
@cython.locals(leader=int, lead=int64_t, doubt=int64_t, upset=int64_t)
cdef int64_t _match_chance(State game, int seat, int64_t safe_lead) except -1
