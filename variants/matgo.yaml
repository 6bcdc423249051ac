description: Go-Stop for two. Stop on 7 points, and a loser who said Go pays double.
source: As go-stop, with the same rulings of koikoi's own
extends: go-stop
game: Matgo

players: 2
hand_size: 10
field_size: 8
jokers: [double-joker-1, triple-joker]
stop_minimum: 7
payment: transfer
sitting_out: off

plugins:
  go-stop: {base_points: 7, pi_bak_up_to: 7, own_ppeok_steals_more: on}

deal_checks:
  chongtong: {points: 7 * counter("stake")}

modifiers:
  go-bak: {name: Go-bak, when: opponent_calls > 0, times: 2}

examples:
  - captured: [crane, curtain, moon, warbler, cuckoo, geese]
    opponent_captured: [phoenix]
    calls: 1
    yaku: {three-brights: 3, five-birds: 5}
    score: 9
