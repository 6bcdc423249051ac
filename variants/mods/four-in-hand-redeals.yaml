description: Four of a month in hand is a redeal.
source: A common house rule
extends: standard

# The whole row is given, so that this works where the check was off too.
deal_checks:
  four-in-hand: {name: Four in Hand, japanese: 手四, in: hand, months: [4], then: redeal, points: off}

examples:
  - hands: [[crane, pine-ribbon, pine-chaff-1, pine-chaff-2]]
    ending: redeal
