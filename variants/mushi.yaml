description: Forty cards, played to the end, with a wild lightning. For two.
source: >-
  Fuda Wiki (fudawiki.org). These rulings are koikoi's own: the lightning takes one card out of a
  stack; only a turned card takes it, and nothing else; left over, it goes with the willows; ties.
game: Mushi
seatings: []

leave_out: [peony, clover]
may_stop: off
who_scores: everyone
card_values: {bright: 20, animal: 10, ribbon: 5, chaff: 1}
par: even-share
payment: transfer
plugins:
  mushi: on

deal_checks:
  four-on-field: {name: Four on the Field, in: field, months: [4], then: redeal}

yaku:
  five-brights: {name: Five Brights, needs: [bright], points: 30}
  spring: {name: Spring, needs: [crane, warbler, curtain], points: 25}
  all-wisteria: {name: All the Wisteria, needs: [wisteria], points: 10}
  all-paulownia: {name: All the Paulownia, needs: [paulownia], points: 10}

examples:
  - hands: [[lightning]]
    cards_left: 2
    field: [swallow, crane, deer]
    moves: [play lightning]
    offered: [take crane, take deer]
