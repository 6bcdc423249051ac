description: All four cards of the round's month are a yaku worth 4.
source: Fuda Wiki (fudawiki.org)
extends: standard

yaku:
  month-cards:
    name: Cards of the Month
    japanese: 月札
    needs: [round-month]
    points: 4

examples:
  - captured: [warbler, plum-ribbon, plum-chaff-1, plum-chaff-2]
    round: 2
    yaku: {month-cards: 4}
  - captured: [warbler, plum-ribbon, plum-chaff-1, plum-chaff-2]
    round: 3
    yaku: {}
