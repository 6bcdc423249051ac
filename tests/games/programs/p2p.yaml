description: The house rules of kywoo26/p2p-gostop, with its default settings
extends: matgo

# The program's balances vary. Any start will do.
starting_points: 200
shortfall: forgiven-at-once
knockout: on

plugins:
  go-stop:
    steals: {laid_joker: 1}
    pays: {first_ppeok: 7, first_ttadak: 7, third_ppeok: 7, chongtong: 10}
    last_turn: {stack: off}
    jokers: {chongtong: first-turn}

deal_checks:
  chongtong: {points: 10 * counter("stake")}
