description: After the Yakuza games. Three rounds; the cup is an animal or chaff, as you choose.
source: Fuda Wiki's notes on the Yakuza games (fudawiki.org)
extends: standard
mods: [month-cards, cup-by-choice]

# The source gives the yaku, the cup and the rounds. The rest is as in standard, and when the
# cup's owner must choose is koikoi's ruling.
rounds: 3

yaku:
  three-brights: {points: 6}

examples:
  - captured: [crane, curtain, moon]
    score: 6
  - captured: [boar, deer, butterflies, warbler, cuckoo]
    yaku: {boar-deer-butterflies: 5, animals: 1}
  - captured: [crane, pine-ribbon, pine-chaff-1, pine-chaff-2]
    yaku: {month-cards: 4}
