description: After the app Koi-Koi Japan. Your own calls add points, then multiply; 30 points to lose.
source: The rules and game records of guansanghai/KoiKoi-AI
extends: standard
mods: [four-in-hand-redeals, no-doubling, zero-sum]

# The source gives every value here.
rounds: 8
starting_points: 30
knockout: on
exhausted: dealer-wins
dealer_privilege: 1

yaku:
  flower-viewing: {points: 3 if calls else 1}
  moon-viewing: {points: 3 if calls else 1}
  poetry-and-blue:
    name: Poetry and Blue Ribbons
    japanese: 赤短・青短の重複
    needs: [poetry, blue]
    points: 10

modifiers:
  call-bonus: {name: Koi-koi bonus, when: 1 <= calls <= 3, add: calls}
  call-multiplier: {name: Koi-koi multiplier, when: calls >= 4, times: calls - 2}

examples:
  - captured: [pine-ribbon, plum-ribbon, cherry-ribbon, peony-ribbon, chrysanthemum-ribbon, maple-ribbon]
    yaku: {poetry-ribbons: 5, blue-ribbons: 5, poetry-and-blue: 10, ribbons: 2}
    score: 22
  - captured: [moon, sake-cup]
    calls: 1
    yaku: {moon-viewing: 3}
    score: 4
  - captured: [crane, curtain, moon]
    calls: 5
    score: 15
