description: The last caller is paid when the hands run out.
source: A common house rule
extends: standard

unfinished_call: collect

examples:
  - hands: [[lightning], [plum-chaff-1]]
    piles: [[crane, curtain, moon]]
    cards_left: 1
    stock: [iris-chaff-1, wisteria-chaff-1]
    calls: 1
    moves: [play lightning, play plum-chaff-1]
    ending: exhausted
    payments: [5, 0]
