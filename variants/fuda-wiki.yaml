description: After Fuda Wiki. Sets grow and replace the plain yaku; the round's month scores.
source: The Koi-Koi page of Fuda Wiki (fudawiki.org)
extends: standard
mods: [growing-sets, month-cards, four-pairs, counter-double]

# The source gives every value here.
both_lucky: draw
exhausted: draw

deal_checks:
  four-pairs-on-field: {name: Four Pairs on the Field, in: field, months: [2, 2, 2, 2], then: redeal}

yaku:
  five-brights: {points: 15}
  three-brights: {points: 6}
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
    score: 16
  - captured: [pine-ribbon, plum-ribbon, cherry-ribbon, peony-ribbon, chrysanthemum-ribbon, maple-ribbon]
    yaku: {poetry-and-blue: 10}
    score: 20
