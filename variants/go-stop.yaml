description: Korea's game for three, with jokers, thefts, and a stake that doubles. Stop on 3 points.
source: >-
  Fuda Wiki (fudawiki.org), and the Hangame and Pmang guides. These rulings are koikoi's own:
  several chongtong are a redeal; thefts' order and ties; no ppeok in a last turn; a converted cup
  stays so if stolen; a nagari uses up a round.
game: Go-Stop
eleventh_month: paulownia
seatings: []
call: Go

players: 3
hand_size: 7
field_size: 6
jokers: [double-joker-1, double-joker-2, triple-joker]
capture: after-flip
stop_minimum: 3
payment: caller-pays
sitting_out: {sales_paid_by: non-dealers, after_draw: same-players}

cards:
  lightning: {chaff: 2}
  yellow-paulownia: {chaff: 2}
  sake-cup: {chaff: 2}
either_or_card: sake-cup
either_or_choice: convert

plugins:
  go-stop: on
  carried-stake: on

deal_checks:
  four-on-field: {name: Four on the Field, in: field, months: [4], then: redeal}
  chongtong:
    name: Chongtong
    in: hand
    months: [4]
    then: win
    points: 3 * counter("stake")

yaku:
  five-brights:
    name: Five Brights
    japanese: 오광
    needs: [bright]
    points: 15
    replaces: [four-brights, three-brights, wet-three-brights]
  four-brights:
    name: Four Brights
    japanese: 사광
    needs: [{count: 4, of: bright}]
    points: 4
    replaces: [three-brights, wet-three-brights]
  three-brights:
    name: Three Brights
    japanese: 삼광
    needs: [{count: 3, of: bright, except: rain-man}]
    points: 3
    replaces: [wet-three-brights]
  wet-three-brights:
    name: Wet Three Brights
    japanese: 비삼광
    needs: [rain-man, {count: 3, of: bright}]
    points: 2
  five-birds: {name: Godori, japanese: 고도리, needs: [warbler, cuckoo, geese], points: 5}
  poetry-ribbons: {name: Poetry Ribbons, japanese: 홍단, needs: [poetry], points: 3}
  blue-ribbons: {name: Blue Ribbons, japanese: 청단, needs: [blue], points: 3}
  grass-ribbons: {name: Grass Ribbons, japanese: 초단, needs: [grass], points: 3}
  animals: {name: Animals, needs: [{count: 5, of: animal, extra: 1}], points: 1}
  ribbons: {name: Ribbons, needs: [{count: 5, of: ribbon, extra: 1}], points: 1}
  chaff: {name: Chaff, needs: [{count: 10, of: chaff, extra: 1}], points: 1}

modifiers:
  gos: {name: Go, add: calls}
  many-gos:
    name: Third Go and on
    when: calls >= 3
    times: 2 ** (calls - 2)
    description: Double the score for your third Go, and again for each one after it.
  seven-animals: {name: Seven Animals, when: 'captured("animal") >= 7', times: 2}
  carried-stake:
    name: Nagari
    description: Multiply by the stake. A drawn round is called a nagari.
  gwang-bak:
    name: Gwang-bak
    when: captured("bright") >= 3 and not opponent_captured("bright")
    times: 2
    per_payer: on
    description: If you have three brights or more, a loser with none pays double.
  empty-pile:
    name: Empty pile
    when: not opponent_captured("any")
    times: 0
    per_payer: on
    description: A loser who has captured nothing owes nothing.

examples:
  # The turned card is of the played card's month, with one more on the field: a ppeok.
  - hands: [[crane]]
    field: [pine-chaff-1]
    stock: [pine-ribbon]
    moves: [play crane]
    to_move: 1
