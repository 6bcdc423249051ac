cimport cython
from koikoi.kernel cimport codes, formulas, payouts, readings, rounds, scoring
from koikoi.kernel.state cimport Holding, State
from koikoi.kernel.tables cimport Tables

cpdef tuple by_seat(Tables tables, by_side)
cpdef tuple seats_of(Tables tables, int side)
@cython.locals(tables=Tables)
cpdef scoresheet(rules, State state, int seat)
@cython.locals(tables=Tables, holding=Holding)
cdef _sheet(rules, State state, int seat, int payer)
cpdef dict counted_as(State state, int side)
cdef dict _named(rules, list counted)
cpdef result_of(rules, State state)
@cython.locals(first=int, side=int, is_own=bint)
cdef dict _counters_by_seat(rules, State state, list sides)
