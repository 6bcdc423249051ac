description: After Nintendo's leaflet. Sets grow, one call a round, and beating a call pays double.
source: Copies of the leaflet in Nintendo's hanafuda decks, which disagree in places
extends: standard
mods: [growing-sets, four-pairs, counter-double, one-call]

# Not in the source, and so as in standard: redeals for the field, and two lucky hands.
exhausted: draw
dealer_after_draw: passes

yaku:
  # Copies of the leaflet differ on whether the sets replace Animals and Ribbons.
  boar-deer-butterflies: {replaces: [animals]}
  poetry-ribbons: {replaces: [ribbons]}
  blue-ribbons: {replaces: [ribbons]}
  poetry-and-blue:
    name: Poetry and Blue Ribbons
    japanese: 赤短・青短の重複
    needs: [poetry, blue, {count: 6, of: ribbon, extra: 1}]
    points: 10
    replaces: [poetry-ribbons, blue-ribbons]

examples:
  - captured: [peony-ribbon, chrysanthemum-ribbon, maple-ribbon, wisteria-ribbon, iris-ribbon, clover-ribbon]
    yaku: {blue-ribbons: 8}
  - captured: [pine-ribbon, plum-ribbon, cherry-ribbon, peony-ribbon, chrysanthemum-ribbon, maple-ribbon]
    yaku: {poetry-and-blue: 10}
  - captured: [crane, curtain, moon]
    opponent_calls: 1
    score: 10
