format: 1
name: Every key
description: No parent, and no key at its default.
source: koikoi's own
hand_size: 9
field_size: 6
cards:
  lightning: {chaff: 2}
  willow-ribbon: {ribbon: off}
  warbler: {鳥: 1}
  cuckoo: {鳥: 1}
  crane: {鳥: 2}
deal_checks:
  threes: {name: Two Threes, japanese: 二三本, in: hand, months: [3, 3], then: win, points: 8}
  dazzling: {in: field, needs: [{count: 3, of: bright}], then: redeal}
both_lucky: draw
draw: after-miss
yaku:
  鳥尽くし:
    name: Birds
    japanese: 鳥尽くし
    description: The crane counts twice.
    needs: [{count: 3, of: 鳥, extra: 2}]
    points: 3 if calls else 2
    replaces: {pair: on}
  pair: {needs: [warbler, cuckoo], points: 1, alone: false}
  season: {needs: [round-month], points: 4, when: {dry: on_field("willow") == 0}}
  litter: {needs: [{count: 5, of: [chaff, ribbon], except: pine, extra: 1}], points: 1}
  retired: off
stop_minimum: 1 + opponent_calls
may_call: calls < 2
last_card: choose
after_call: new-yaku
doubling_threshold: 4
modifiers:
  tax: {name: Tax, japanese: 税, when: is_dealer, add: -1}
  stakes: {name: Stakes, times: 1 + calls + yaku("retired")}
score_cap: 12
exhausted: dealer-wins
dealer_privilege: 2
unfinished_call: collect
dealer_after_win: loser
dealer_after_draw: passes
rounds: 5
starting_points: 20
payment: transfer
knockout: on
target_score: 35
tie: extra-round
examples:
  - captured: [crane, warbler, cuckoo]
    is_dealer: true
    yaku: {鳥尽くし: 4}
    score: 6
  - captured: [crane, warbler, cuckoo]
    calls: 1
    score: 12
