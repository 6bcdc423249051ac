"""The planner's weights, in hundredths. tests/benchmarks/tuning.py improves them by self-play."""

WEIGHTS: dict[str, tuple[int, ...]] = {
    # The bonus for a yaku that can end the round, and the share added of the points called on
    "win": (648, 79),
    # The chance of getting a given card: its ceiling, and the turns that give half of that
    "reach": (54, 581),
    # Added to the chance that a card decides a yaku that lacks one, two, or three or more
    "nearness": (45, 7, 4),
    # The weights of a rival's goals, and of a card's value
    "shares": (97, 93),
    # The weights of one more card for a yaku that is made, and for one that is likely to be
    "growth": (41, 37),
    # The same under a stop minimum, where small gains must add up
    "growth to a minimum": (127, 356),
    # The odds of scoring in a turn, in thousandths, for each card that would help a yaku lacking
    # one, two, three
    "own odds": (70, 7, 5),
    "rival's odds": (140, 17, 7),
    # Added for a scoring card that I can take now, hold, or see on the field; then for a rival's
    "sure odds": (4438, 598, 179, 230),
    # In pricing a call: the weights of the score for stopping now, and of a rival's score
    "caution": (98, 92),
    # The cards that a scoring turn adds, how fast points near a stop minimum, and the weight of
    # the odds of scoring again
    "pace": (380, 68, 160),
    # How much my odds and a rival's rise with each turn, as the piles grow
    "rise": (20, 34),
    # The share of a card's worth that is as good as mine: in a month that nobody else can reach,
    # on the field with a match in my hand, and in my hand
    "places": (90, 60, 25),
    # In average cards: the worth of keeping a wild card, and of a pass
    "waiting": (80, 0),
    # For a plugin's move: the weights of a payment and of a change in what a win would pay, and
    # the whole points that such a win is taken to have beyond the least. A payment's is over 1
    # because the cards' worth counts each yaku for both sides, and with the bonus for stopping.
    "offers": (300, 80, 2),
    # Keyed by how many of a month's cards are on the field, and unseen. The weights are of the card
    # played, what it takes, what it leaves, the month's other hand cards, and its unseen cards.
    "0 0": (-21, 0, 0, 71, 0),
    "0 1": (-163, 0, 0, 57, -145),
    "0 2": (-152, 0, 0, 15, -38),
    "0 3": (-195, 0, 0, 0, -118),
    "1 0": (47, 45, 0, -64, 0),
    "1 1": (80, 203, 0, -33, 127),
    "1 2": (175, 346, 0, 0, -17),
    "2 0": (57, -27, 50, 48, 0),
    "2 1": (16, 132, -120, 0, 9),
    "3 0": (125, 22, 0, 0, 0),
}
