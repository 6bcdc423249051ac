description: A race to 600 points, with a wild rain man. For two or three.
source: >-
  Fuda Wiki (fudawiki.org). These rulings are koikoi's own: the rain man is safe in a stack; a card
  that can capture must; a tie for the round.
game: Roppyakken
seatings: [three-players]

rounds: off
may_stop: off
who_scores: everyone
card_values: {bright: 50, warbler: 50, animal: 10, ribbon: 10, yellow-paulownia: 10}
plugins:
  roppyakken: on

deal_checks:
  four-on-field: {name: Four on the Field, in: field, months: [4], then: redeal}
  four-in-hand: {name: Four in Hand, in: hand, months: [4], then: redeal}

yaku:
  dry-four: {name: Dry Four, needs: [crane, curtain, moon, phoenix], points: 600}
  seven-ribbons: {name: Seven Ribbons, needs: [{count: 7, of: ribbon}], points: 600}
  boar-deer-butterflies: {name: Boar-Deer-Butterflies, needs: [boar, deer, butterflies], points: 300}
  drinking: {name: Drinking, needs: [sake-cup, curtain, moon], points: 300, replaces: [viewing]}
  viewing: {name: Viewing, needs: [sake-cup, {count: 1, of: [curtain, moon]}], points: 100}
  all-willow: {name: All the Willow, needs: [willow], points: 200}
  spring: {name: Spring, needs: [crane, warbler, curtain], points: 150}
  pine-paulownia-moon: {name: Pine-Paulownia-Moon, needs: [crane, phoenix, moon], points: 150}
  poetry-ribbons: {name: Poetry Ribbons, needs: [poetry], points: 100}
  blue-ribbons: {name: Blue Ribbons, needs: [blue], points: 100}
  grass-ribbons: {name: Grass Ribbons, needs: [grass], points: 100}
  all-pine: {name: All the Pine, needs: [pine], points: 50}
  all-plum: {name: All the Plum, needs: [plum], points: 50}
  all-cherry: {name: All the Cherry, needs: [cherry], points: 50}
  all-wisteria: {name: All the Wisteria, needs: [wisteria], points: 50}
  all-pampas: {name: All the Pampas, needs: [pampas], points: 50}
  all-maple: {name: All the Maple, needs: [maple], points: 50}
  all-paulownia: {name: All the Paulownia, needs: [paulownia], points: 50}

examples:
  - captured: [crane, warbler, curtain]
    yaku: {spring: 150}
    score: 300
