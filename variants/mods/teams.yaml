description: Two against two, with four cards each. Partners sit opposite, and share a pile and a total.
source: After Guru-Guru Onsen 3, from Fuda Wiki's notes (fudawiki.org)
extends: standard

players: 4
teams: on
hand_size: 4
field_size: 8

examples:
  # The third seat completes its partner's brights.
  - hands: [[], [], [moon]]
    piles: [[crane, curtain]]
    dealer: 2
    field: [pampas-chaff-1]
    stock: [iris-chaff-1]
    moves: [play moon, stop]
    payments: [5, 0, 5, 0]
    next_dealer: 2
