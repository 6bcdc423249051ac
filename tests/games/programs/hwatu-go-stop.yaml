description: The house rules of itsent-lab/hwatu for three
extends: go-stop

# The program's balances vary. Any start will do.
starting_points: 100
shortfall: forgiven
knockout: on
liable_caller: last-unimproved

plugins:
  go-stop:
    steals: {dealt_stack: 0, joker: 1, laid_joker: 1, buried_joker: 0}
    pays: {first_ppeok: 3, first_ttadak: 3, third_ppeok: 3, empty_turns: base, chongtong: 5}
    last_turn: {ppeok: off-in-the-very-last, jjok: off-in-the-very-last, ttadak: on, sweep: on}
    bombs: {passes_first: on}

deal_checks:
  chongtong: {points: 5 * counter("stake")}
