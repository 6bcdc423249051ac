description: Boar-Deer-Butterflies and the two ribbon sets gain 1 for each further card of their kind.
source: Fuda Wiki (fudawiki.org)
extends: standard

yaku:
  boar-deer-butterflies:
    needs: [boar, deer, butterflies, {count: 3, of: animal, extra: 1}]
  poetry-ribbons:
    needs: [poetry, {count: 3, of: ribbon, extra: 1}]
  blue-ribbons:
    needs: [blue, {count: 3, of: ribbon, extra: 1}]

examples:
  - captured: [boar, deer, butterflies, geese]
    yaku: {boar-deer-butterflies: 6}
