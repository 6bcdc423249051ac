"""The planner's judgement, in hundredths. tests/benchmarks/tuning.py found these by self-play."""

WEIGHTS = {
    # What a yaku is worth beyond its points for ending the round, and of the score called on
    "win": (321, 70),
    # The chance of getting some card: the most, and the turns that give half of that
    "reach": (49, 249),
    # Added to the chance that a card decides a yaku that lacks one, two, or three or more
    "nearness": (58, 10, 2),
    # What counts of a rival's hopes; of a card's value; and of a made yaku's next card
    "shares": (117, 136, 50),
    # The odds of scoring in a turn, for each card that would help a yaku lacking one, two, three
    "own odds": (3, 2, 1),
    "rival's odds": (14, 1, 0),
    # And for each card that would score: mine to take now, in my hand, on the field for either
    "sure odds": (388, 18, 15, 44),
    # What counts of the score in hand, and of a rival's
    "caution": (88, 69),
    # By a month's cards on the field and unseen, what counts of: the card played, what it takes,
    # what it leaves lying, the month's other cards in the hand, and those unseen
    "0 0": (-12, 0, 0, 33, 0),
    "0 1": (-103, 0, 0, 52, -69),
    "0 2": (-80, 0, 0, 18, -25),
    "0 3": (-128, 0, 0, 0, -78),
    "1 0": (21, 17, 0, -1, 0),
    "1 1": (54, 101, 0, -25, 75),
    "1 2": (121, 214, 0, 0, 17),
    "2 0": (3, 28, 49, -12, 0),
    "2 1": (12, 93, -77, 0, 7),
    "3 0": (-4, 17, 0, 0, 0),
}
