description: After the Guru Guru rules. Wins wear down the loser's 15 points until none are left.
source: Fuda Wiki's notes on the game (fudawiki.org), which are second-hand
extends: standard
mods: [cheap-viewing, cup-animal-only, no-doubling]

# Not in the source, and so as in standard: the round's month, lucky hands, redeals, and how
# often one may call.
rounds: 99  # the source has no limit
starting_points: 15
payment: deduct
knockout: on
exhausted: dealer-wins
dealer_privilege: 1

yaku:
  five-brights: {points: 15}
  four-brights: {points: 10}
  rainy-four-brights: {points: 8}
  three-brights: {points: 6}
  boar-deer-butterflies: {points: 6}
  poetry-ribbons: {points: 6}
  blue-ribbons: {points: 6}

examples:
  - captured: [crane, curtain, moon, sake-cup]
    yaku: {three-brights: 6, flower-viewing: 3, moon-viewing: 3}
    score: 12
