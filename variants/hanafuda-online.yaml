description: After Hanafuda Online. High values, no doubling, and weather that spoils the viewing.
source: Fuda Wiki's notes on the game (fudawiki.org), which are second-hand
extends: standard
mods: [growing-sets, month-cards, viewing-needs-company, rain-and-fog, no-doubling]

# Not in the source, and so as in standard: lucky hands, redeals, how often one may call, the
# number of rounds and the payment. It has the round's month, but gives no value: 4 is usual.
exhausted: draw

yaku:
  five-brights: {points: 15}
  four-brights: {points: 10}
  rainy-four-brights: {points: 8}
  three-brights: {points: 6}
  boar-deer-butterflies: {replaces: [animals]}
  poetry-ribbons: {points: 6, replaces: [ribbons]}
  blue-ribbons: {points: 6, replaces: [ribbons]}
  poetry-and-blue:
    name: Poetry and Blue Ribbons
    japanese: 赤短・青短の重複
    needs: [poetry, blue, {count: 6, of: ribbon, extra: 1}]
    points: 12
    replaces: [poetry-ribbons, blue-ribbons]

examples:
  - captured: [pine-ribbon, plum-ribbon, cherry-ribbon, peony-ribbon, chrysanthemum-ribbon, maple-ribbon]
    yaku: {poetry-and-blue: 12}
  - captured: [crane, curtain, moon, sake-cup]
    field: [swallow]
    yaku: {three-brights: 6, moon-viewing: 5}
