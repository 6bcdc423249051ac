description: After Clubhouse Games on the DS. One call each, and the loser pays from 50 points.
source: Fuda Wiki's notes on the game (fudawiki.org), which are second-hand
extends: standard
mods: [growing-sets, four-pairs, counter-double, zero-sum]

# Not in the source, and so as in standard: the viewing yaku, the cup as chaff, redeals for
# the field, and two lucky hands.
may_call: calls == 0
starting_points: 50

# Not in the source either, and taken from nintendo.
exhausted: draw
dealer_after_draw: passes

yaku:
  poetry-and-blue:
    name: Poetry and Blue Ribbons
    japanese: 赤短・青短の重複
    needs: [poetry, blue, {count: 6, of: ribbon, extra: 1}]
    points: 10
    replaces: [poetry-ribbons, blue-ribbons]

examples:
  - captured: [peony-ribbon, chrysanthemum-ribbon, maple-ribbon, wisteria-ribbon, iris-ribbon, clover-ribbon]
    yaku: {blue-ribbons: 8, ribbons: 2}
    score: 20
