cimport cython
from libc.stdint cimport uint64_t
from koikoi.kernel cimport bits, codes, payouts, scoring
from koikoi.kernel.state cimport State
from koikoi.rules.moves cimport moves_of

cdef dict _CACHED_ACTIONS

@cython.locals(spare=int)
cdef list _actions_of(encoding, tuple legal)
@cython.locals(out=cython.float[::1], at=dict, mask=bytearray, number=int, action=int)
cpdef dict observe(encoding, State seen, int seat)
@cython.locals(shown=uint64_t)
cdef _show_seat(float[::1] out, dict at, State seen, int seat, int turn)
@cython.locals(at=dict, paying=dict)
cdef _show_optional(float[::1] out, encoding, State seen, int seat)
cdef void _mark(float[::1] out, int start, uint64_t flags) noexcept
