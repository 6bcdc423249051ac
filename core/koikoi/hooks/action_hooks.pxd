cimport cython
from libc.stdint cimport uint64_t
from koikoi.hooks.effect_runner cimport apply_effect
from koikoi.hooks.direct_calls cimport Hook
from koikoi.hooks.offers cimport offers_of
from koikoi.kernel cimport codes, masks
from koikoi.kernel.hook_points cimport closing_seat
from koikoi.kernel.state cimport State
from koikoi.rules.result cimport result_of
from koikoi.rules.table cimport Table, table_of

cdef list _NOTHING
cdef int _MOST_ITEMS

cdef list _items(Hook hook, kind, State state, int seat, tuple arguments, uint64_t card)
cdef list _ask_once(Hook hook, kind, State state, int seat, tuple arguments)
@cython.locals(hook=Hook)
cdef _act(list hooks, State state, int seat, tuple arguments, uint64_t card)
cpdef _in_turn(list hooks, State state)
cpdef _after_card(list hooks, State state, uint64_t card, uint64_t taken)
@cython.locals(hook=Hook)
cpdef _after_round(list hooks, State state)
@cython.locals(hook=Hook)
cpdef tuple _moves(list hooks, State state)
@cython.locals(hook=Hook)
cpdef _make_move(dict hooks, State state, offer, int seat)
