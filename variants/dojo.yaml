description: After the Dojo rules. Three rounds, and every call raises the stakes.
source: Fuda Wiki's notes on the game (fudawiki.org), which are second-hand
extends: standard
mods: [no-doubling, rising-stakes, zero-sum]

# Not in the source, and so as in standard: the viewing yaku, the cup as chaff, redeals for
# the field, and what happens when the hands run out.
rounds: 3
starting_points: 30
knockout: on

deal_checks:
  four-in-hand: off

yaku:
  five-brights: {points: 12}
  four-brights: {points: 9}
  rainy-four-brights: {points: 8}
  three-brights: {points: 6}
  boar-deer-butterflies: {points: 6}
  poetry-ribbons: {points: 6}
  blue-ribbons: {points: 6}

examples:
  - captured: [crane, curtain, moon]
    calls: 1
    opponent_calls: 1
    score: 18
