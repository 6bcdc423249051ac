requires: "1.1"
name: Every key of 1.1
description: Each key that 1.1 added, away from its default.
notes: [The loser makes the tea.]
game: Ours
call: Again
players: 4
teams: on
first_dealer: later-month
tied_cut: higher-card
leave_out: [iris]
jokers: [double-joker-1, triple-joker]
hand_size: 4
team_hand_size: 4
field_size: 8
packet_size: 4
deal_order: [others, field, dealer]
cards:
  sake-cup: {chaff: 2}
either_or_card: sake-cup
either_or_choice: convert
deal_checks:
  field-four: {name: Field Four, in: field, months: [4], then: capture}
  hand-four: {name: Hand Four, description: All of a month., in: hand, months: [4], then: redeal}
capture: after-flip
play_until: stock-empty
yaku:
  month: {name: Month, months: [4], for_each: on, prompts: off, points: 2}
  animals: {name: Animals, needs: [{count: 3, of: animal, extra: 1}], points: 3}
  chaff: {name: Chaff, needs: [{count: 8, of: chaff, extra: 1}], points: 1}
  swept: {name: Swept, needs: [crane], when: counter("sweeps") > 0, points: 4}
may_stop: {formula: cards_left < 3, description: Not in your first turn.}
who_scores: everyone
yaku_paid: best
modifiers:
  bare: {name: Bare, per_payer: on, when: opponent_captured("bright") == 0, times: 2}
card_values: {bright: 20, ribbon: 5}
par: even-share
unfinished_call: lose
dealer_after_redeal: passes
rounds: 4
starting_points: 100
payment: caller-pays
knockout: on
after_last_round: draw
tie: extra-round
extra_rounds: 3
plugins:
  sweep-bonus: on
examples:
  - captured: [warbler, cuckoo, geese, boar]
    yaku: {animals: 4}
