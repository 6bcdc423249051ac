cimport cython
from libc.stdint cimport int64_t
from koikoi.kernel cimport codes
from koikoi.kernel.state cimport State

cdef int post(State state, int payer, int receiver, int64_t amount, int reason, int scorer,
              int debtor, detail) except -1
@cython.locals(payer=int, receiver=int, amount=int64_t)
cdef pay_at_once(State state, tuple payment)
cpdef tuple entry(int payer, int receiver, int64_t amount, int reason, subject)
cpdef resettle(State state, int start, list entries)
cpdef list itemise(State state, list changes, int reason, subject)
