description: Hawaii's game. Cards score, and each yaku costs the others 50. For two to four, or teams.
source: >-
  Fuda Wiki (fudawiki.org) and Hanafuda Hawaii. These rulings are koikoi's own: a field four is not
  replaced; the gaji is wild when turned too, must capture, and takes a willow stack whole; ties.
game: Sakura

team_hand_size: 5
may_stop: off
who_scores: everyone
play_until: stock-empty
card_values: {bright: 20, ribbon: 10, yellow-paulownia: 10, animal: 5, rain-man: 5}
payment: deduct
plugins:
  sakura: on

yaku:
  drinking: {name: Drinking, needs: [sake-cup, curtain, moon], points: 50}
  spring: {name: Spring, needs: [crane, warbler, curtain], points: 50}
  poetry-ribbons: {name: Poetry Ribbons, needs: [poetry], points: 50}
  blue-ribbons: {name: Blue Ribbons, needs: [blue], points: 50}
  grass-ribbons: {name: Grass Ribbons, needs: [grass], points: 50}
  butterflies-cup-deer: {name: Butterflies-Cup-Deer, needs: [butterflies, sake-cup, deer], points: 50}
  cuckoo-bridge-boar: {name: Cuckoo-Bridge-Boar, needs: [cuckoo, bridge, boar], points: 50}
  boar-geese-deer: {name: Boar-Geese-Deer, needs: [boar, geese, deer], points: 50}

examples:
  - hands: [[crane, pine-ribbon]]
    cards_left: 2
    field: [pine-chaff-1, pine-chaff-2]
    offered: [play crane, play pine-ribbon, do hiki crane pine-ribbon]
