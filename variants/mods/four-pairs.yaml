description: Four pairs in the dealt hand win 6.
source: Fuda Wiki (fudawiki.org)
extends: standard

# Impossible with 7 cards. It is 0.17% of 8-card hands, and 5.35% of 10-card ones.
deal_checks:
  four-pairs: {name: Four Pairs, japanese: くっつき, in: hand, months: [2, 2, 2, 2], then: win, points: 6}

examples:
  - hands: [[crane, pine-ribbon, warbler, plum-ribbon, moon, geese, deer, maple-ribbon]]
    ending: lucky
    payments: [6, 0]
