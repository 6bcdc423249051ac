description: Each loser owes the score, and the latest of them to call koi-koi pays every share.
source: koikoi's own, after Go-Stop
extends: standard

payment: caller-pays

examples:
  - hands: [[moon]]
    piles: [[crane, curtain]]
    field: [pampas-chaff-1]
    stock: [iris-chaff-1]
    moves: [play moon, stop]
    payments: [5, -5]
