from koikoi.kernel cimport calls, codes, declarations, shares, shortfall, turns
from koikoi.kernel.state cimport State

cpdef skip_to_round(State state, int number)
cpdef keep_payments(State state, State opening)
cpdef order_calls(State state, list callers)
cpdef begin_turn(State state)
cpdef end_round(State state, bint is_stop)
cpdef pay_declared(State state)
cpdef forgive(State state)
