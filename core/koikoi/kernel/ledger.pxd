from libc.stdint cimport int64_t
from koikoi.kernel cimport codes
from koikoi.kernel.state cimport State

cdef int post(State state, int payer, int receiver, int64_t amount, int reason, int scorer,
              int debtor, detail) except -1
cdef pay_at_once(State state, int payer, int receiver, int64_t amount, rule)
cpdef tuple entry(int payer, int receiver, int64_t amount, int reason, detail)
cpdef resettle(State state, int start, list entries)
cpdef list itemise(list changes, int reason, detail)
