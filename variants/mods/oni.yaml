description: "Oni Koi-Koi: the phoenix is wild, but cannot take chaff that way."
source: Fuda Wiki (fudawiki.org), with koikoi's rulings where it is incomplete
extends: standard

plugins:
  oni: on

examples:
  - hands: [[phoenix]]
    field: [crane, moon, plum-chaff-1, iris-chaff-1, peony-chaff-1, maple-chaff-1, cherry-chaff-1,
            wisteria-chaff-1]
    moves: [play phoenix]
    offered: [take crane, take moon]
