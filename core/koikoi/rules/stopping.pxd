cimport cython
from koikoi.kernel cimport codes, turns
from koikoi.kernel.state cimport State
from koikoi.rules.result cimport by_seat

@cython.locals(ended=State, seat=int)
cpdef State after_stopping(State state)
cpdef tuple gains_by_stopping(State state)
@cython.locals(side=int)
cpdef tuple gains_between(State before, State after)
