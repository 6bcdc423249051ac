cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.hooks.direct_calls cimport Hook
from koikoi.hooks.offers cimport offers_of
from koikoi.kernel cimport bits, codes, masks
from koikoi.kernel cimport effects as kernel
from koikoi.kernel.state cimport State
from koikoi.rules.counters cimport Counters

cdef dict _APPLIERS

@cython.locals(run=EffectRun)
cpdef apply_effect(Hook hook, State state, int seat, effect)

@cython.final
@cython.no_gc
cdef class EffectRun:
    cdef Hook hook
    cdef State state
    cdef int seat
    cdef object effect

    cdef int _seat(self, seat) except -1
    cdef _prolongs(self)
    cdef _put(self, effect, int place, int seat)
    @cython.locals(counters=Counters)
    cpdef _add(self, effect)
    @cython.locals(counters=Counters)
    cpdef _reset(self, effect)
    @cython.locals(counters=Counters, before=uint64_t, after=uint64_t)
    cpdef _count_cards(self, effect)
    cdef _log_counted(self, name, int seat, dict settled)

cdef int64_t _number(str name, value, int64_t least=*) except? -1
