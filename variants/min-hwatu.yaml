description: Korea's plain game. Cards score, and each opponent pays for your yaku. For two to four.
source: >-
  Fuda Wiki (fudawiki.org). It has each yaku multiplied by the number of players, against its own
  total of 240; to have each opponent pay once, and the rulings on ties, are koikoi's own.
game: Min-hwatu
eleventh_month: paulownia
seatings: [three-players, four-players]

hand_size: 10
may_stop: off
who_scores: everyone
card_values: {bright: 20, animal: 10, ribbon: 5}
payment: transfer

deal_checks:
  four-on-field: {name: Four on the Field, in: field, months: [4], then: redeal}

yaku:
  poetry-ribbons: {name: Poetry Ribbons, needs: [poetry], points: 30}
  blue-ribbons: {name: Blue Ribbons, needs: [blue], points: 30}
  grass-ribbons: {name: Grass Ribbons, needs: [grass], points: 30}
  all-iris: {name: All the Iris, needs: [iris], points: 20}
  all-maple: {name: All the Maple, needs: [maple], points: 20}
  all-willow: {name: All the Willow, needs: [willow], points: 20}

examples:
  - captured: [pine-ribbon, plum-ribbon, cherry-ribbon, pine-chaff-1]
    yaku: {poetry-ribbons: 30}
    score: 45
