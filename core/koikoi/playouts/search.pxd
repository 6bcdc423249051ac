cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport codes, turns
from koikoi.kernel.state cimport State
from koikoi.playouts cimport policies
from koikoi.playouts.sampling cimport Sampler

cdef int64_t CERTAIN
cdef int EVERY_SEAT

@cython.final
cdef class Candidate:
    cdef readonly uint64_t move
    cdef int64_t playouts, rivals, margin, match_chance

@cython.locals(candidate=Candidate)
cpdef weigh(Sampler sampler, list candidates, int worlds, int64_t safe_lead)
@cython.locals(chance=int64_t, doubt=int64_t, upset=int64_t)
cdef int64_t _match_chance(State game, int side, int64_t safe_lead) except -1
cdef int64_t _final_share(State game, int side) except -1
