description: Four more sets of three cards, worth 5 each.
source: C-W-Z/hanafuda
extends: standard

yaku:
  grass-ribbons: {name: Grass Ribbons, japanese: 草短, needs: [grass], points: 5}
  five-birds: {name: Five Birds, japanese: 五鳥, needs: [warbler, cuckoo, geese], points: 5}
  omote-sugawara: {name: Omote-Sugawara, japanese: 表菅原, needs: [crane, warbler, curtain], points: 5}
  pine-paulownia-moon: {name: Pine-Paulownia-Moon, japanese: 松桐坊主, needs: [crane, moon, phoenix], points: 5}

examples:
  - captured: [crane, moon, phoenix]
    yaku: {three-brights: 5, pine-paulownia-moon: 5}
  - captured: [crane, warbler, curtain, cuckoo, geese]
    yaku: {five-birds: 5, omote-sugawara: 5}
