description: Every card is played, and everyone scores cards and yaku. For two to four.
source: Fuda Wiki (fudawiki.org). The rulings on ties are koikoi's own.
game: Hana-awase
seatings: [three-players, four-players]

may_stop: off
who_scores: everyone
play_until: stock-empty
card_values: {bright: 20, animal: 10, ribbon: 5, chaff: 1}
par: even-share
payment: transfer

deal_checks:
  four-on-field: {name: Four on the Field, in: field, months: [4], then: redeal}

yaku:
  five-brights:
    name: Five Brights
    needs: [bright]
    points: 100
    replaces: [dry-four, spring, pine-paulownia-moon]
  dry-four:
    name: Dry Four
    needs: [crane, curtain, moon, phoenix]
    points: 60
    replaces: [spring, pine-paulownia-moon]
  spring: {name: Spring, needs: [crane, warbler, curtain], points: 30, replaces: [pine-paulownia-moon]}
  pine-paulownia-moon: {name: Pine-Paulownia-Moon, needs: [crane, phoenix, moon], points: 20}
  seven-ribbons:
    name: Seven Ribbons
    needs: [{count: 7, of: ribbon, except: willow-ribbon}]
    points: 40
    replaces: [six-ribbons]
  six-ribbons: {name: Six Ribbons, needs: [{count: 6, of: ribbon, except: willow-ribbon}], points: 30}
  drinking: {name: Drinking, needs: [sake-cup, curtain, moon], points: 40, replaces: [viewing]}
  viewing: {name: Viewing, needs: [sake-cup, {count: 1, of: [curtain, moon]}], points: 20}
  poetry-ribbons: {name: Poetry Ribbons, needs: [poetry], points: 40}
  blue-ribbons: {name: Blue Ribbons, needs: [blue], points: 40}
  grass-ribbons: {name: Grass Ribbons, needs: [grass], points: 20}
  boar-deer-butterflies: {name: Boar-Deer-Butterflies, needs: [boar, deer, butterflies], points: 20}
  all-wisteria: {name: All the Wisteria, needs: [wisteria], points: 10}
  all-willow: {name: All the Willow, needs: [willow], points: 10}
  all-paulownia: {name: All the Paulownia, needs: [paulownia], points: 10}

examples:
  - captured: [crane, warbler, curtain, moon, phoenix]
    yaku: {dry-four: 60}
    score: 150
