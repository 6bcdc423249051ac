cimport cython
from libc.stdint cimport uint64_t
from koikoi.hooks.direct_calls cimport Hook
from koikoi.kernel cimport bits, masks, seats
from koikoi.kernel.state cimport State

@cython.locals(cards=uint64_t, hidden=uint64_t)
cpdef tuple offers_of(Hook hook, State state, int seat, moves, tuple earlier=*)
cdef _offer_of(Hook hook, move)
