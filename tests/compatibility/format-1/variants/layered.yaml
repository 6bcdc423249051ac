# Paths, loose spellings, anchors, and plugins with options and patches
Extends: friday.yaml
Mods: [Month Cards, wild-lightning]
Hand Size: 08
plugins:
  animal-run: {points: 3}
  month-run: {kind: Ribbon, length: 2}
yaku:
  moon-viewing: on
  five-birds: &dear {points: 7}
  month-run: {<<: *dear, replaces: [ribbons]}
examples:
  - captured: [cuckoo, Yatsuhashi, 牡丹に蝶, pine-ribbon, plum-ribbon]
    yaku: {animal-run: 3, month-run: 7}
    score: 20
