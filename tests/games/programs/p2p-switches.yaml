description: The house rules of kywoo26/p2p-gostop, with its switches changed
extends: p2p.yaml

winnings_limit: 1

plugins:
  go-stop:
    steals: {dealt_stack: 0}
    pays: {empty_turns: base}
    last_turn: {stack: on}
    jokers: {chongtong: on}
    bombs: {two_cards: doubles}
    pushes: 2
