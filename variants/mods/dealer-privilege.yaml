description: The dealer wins 6 when the hands run out.
source: A common house rule
extends: standard

exhausted: dealer-wins
dealer_privilege: 6

examples:
  - hands: [[lightning], [plum-chaff-1]]
    piles: []
    cards_left: 1
    stock: [iris-chaff-1, wisteria-chaff-1]
    moves: [play lightning, play plum-chaff-1]
    ending: exhausted
    payments: [6, 0]
