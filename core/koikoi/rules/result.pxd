cimport cython
from koikoi.kernel cimport codes, either_or, formulas, payouts, rounds, scoring
from koikoi.kernel.state cimport Holding, State
from koikoi.kernel.config cimport Config

cpdef tuple by_seat(Config config, by_side)
cpdef tuple seats_of(Config config, int side)
@cython.locals(config=Config)
cpdef scoresheet(rules, State state, int seat)
cpdef State as_priced(State ended)
@cython.locals(scorers=list)
cpdef tuple scoresheets_of(rules, State ended)
@cython.locals(config=Config, holding=Holding)
cdef _sheet(rules, State state, int seat, int payer)
cpdef dict counted_as(State state, int side)
cdef dict _named(rules, list counted)
@cython.locals(config=Config, sides=list, side=int, seat=int, scores=tuple)
cpdef result_of(rules, State state)
@cython.locals(cache=dict)
cpdef tuple ledger_of(rules, tuple entries)
@cython.locals(first=int, side=int, is_own=bint)
cdef dict _counters_by_seat(rules, State state, list sides)
