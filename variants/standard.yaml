description: The founding rules, and the default. Eight cards each; 7 points or more pay double.
source: The rules that most published sets share

hand_size: 8
field_size: 8
doubling_threshold: 7
exhausted: replay
rounds: 12

cards:
  sake-cup: {chaff: 1}  # it stays an animal too

deal_checks:
  four-on-field: {name: Four on the Field, in: field, months: [4], then: redeal}
  four-in-hand: {name: Four in Hand, japanese: 手四, in: hand, months: [4], then: win, points: 6}

yaku:
  five-brights:
    name: Five Brights
    japanese: 五光
    needs: [{count: 5, of: bright}]
    points: 10
    replaces: [four-brights, rainy-four-brights, three-brights]
  four-brights:
    name: Four Brights
    japanese: 四光
    needs: [{count: 4, of: bright, except: rain-man}]
    points: 8
    replaces: [rainy-four-brights, three-brights]
  rainy-four-brights:
    name: Rainy Four Brights
    japanese: 雨四光
    needs: [rain-man, {count: 4, of: bright}]
    points: 7
    replaces: [three-brights]
  three-brights:
    name: Three Brights
    japanese: 三光
    needs: [{count: 3, of: bright, except: rain-man}]
    points: 5
  boar-deer-butterflies:
    name: Boar-Deer-Butterflies
    japanese: 猪鹿蝶
    needs: [boar, deer, butterflies]
    points: 5
  poetry-ribbons:
    name: Poetry Ribbons
    japanese: 赤短
    needs: [poetry]
    points: 5
  blue-ribbons:
    name: Blue Ribbons
    japanese: 青短
    needs: [blue]
    points: 5
  flower-viewing:
    name: Flower Viewing
    japanese: 花見で一杯
    needs: [curtain, sake-cup]
    points: 5
  moon-viewing:
    name: Moon Viewing
    japanese: 月見で一杯
    needs: [moon, sake-cup]
    points: 5
  animals:
    name: Animals
    japanese: タネ
    needs: [{count: 5, of: animal, extra: 1}]
    points: 1
  ribbons:
    name: Ribbons
    japanese: タン
    needs: [{count: 5, of: ribbon, extra: 1}]
    points: 1
  chaff:
    name: Chaff
    japanese: カス
    needs: [{count: 10, of: chaff, extra: 1}]
    points: 1

examples:
  - captured: [crane, curtain, rain-man]
    yaku: {}
  - captured: [crane, curtain, rain-man, phoenix]
    yaku: {rainy-four-brights: 7}
    score: 14
  - captured: [peony-ribbon, chrysanthemum-ribbon, maple-ribbon, wisteria-ribbon, iris-ribbon, clover-ribbon]
    yaku: {blue-ribbons: 5, ribbons: 2}
    score: 14
  - captured: [pine-ribbon, plum-ribbon, cherry-ribbon, peony-ribbon, chrysanthemum-ribbon, maple-ribbon]
    yaku: {poetry-ribbons: 5, blue-ribbons: 5, ribbons: 2}
    score: 24
