description: Six ribbons are worth 5 and seven 7, not counting the willow's.
source: A common house rule
extends: standard

yaku:
  six-ribbons:
    name: Six Ribbons
    japanese: 六短
    needs: [{count: 6, of: ribbon, except: willow-ribbon}]
    points: 5
    replaces: [ribbons]
  seven-ribbons:
    name: Seven Ribbons
    japanese: 七短
    needs: [{count: 7, of: ribbon, except: willow-ribbon}]
    points: 7
    replaces: [six-ribbons, ribbons]

examples:
  - captured: [pine-ribbon, plum-ribbon, wisteria-ribbon, iris-ribbon, peony-ribbon, maple-ribbon, willow-ribbon]
    yaku: {six-ribbons: 5}
  - captured: [pine-ribbon, plum-ribbon, wisteria-ribbon, iris-ribbon, peony-ribbon, maple-ribbon, clover-ribbon]
    yaku: {seven-ribbons: 7}
