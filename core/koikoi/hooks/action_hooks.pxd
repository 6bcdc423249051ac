cimport cython
from koikoi.hooks.effect_runner cimport EffectRun
from koikoi.hooks.direct_calls cimport Hook
from koikoi.hooks.offers cimport offers_of, site_of
from koikoi.kernel cimport codes
from koikoi.kernel.state cimport State
from koikoi.rules.result cimport result_of
from koikoi.rules.table cimport Table, table_of

cdef list _NOTHING

cdef list _items(Hook hook, kind, State state, int seat, tuple arguments)
cdef list _ask_once(Hook hook, kind, State state, int seat, tuple arguments)
@cython.locals(hook=Hook)
cdef _act(list hooks, State state, int seat, tuple arguments)
cpdef _in_turn(list hooks, State state)
cpdef _after_card(list hooks, State state, card, taken)
@cython.locals(hook=Hook)
cpdef tuple _moves(list hooks, State state)
