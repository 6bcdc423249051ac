"""The planner's judgement, in hundredths. tests/benchmarks/tuning.py found these by self-play."""

WEIGHTS: dict[str, tuple[int, ...]] = {
    # What a yaku is worth beyond its points for ending the round, and of the score called on
    "win": (361, 81),
    # The chance of getting some card: the most, and the turns that give half of that
    "reach": (49, 250),
    # Added to the chance that a card decides a yaku that lacks one, two, or three or more
    "nearness": (69, 10, 2),
    # What counts of a rival's hopes; of a card's value; and of a made yaku's next card
    "shares": (129, 132, 45),
    # The odds of scoring in a turn, for each card that would help a yaku lacking one, two, three
    "own odds": (3, 2, 1),
    "rival's odds": (14, 2, 1),
    # And for each card that would score: mine to take now, in my hand, on the field for either
    "sure odds": (417, 21, 18, 49),
    # What counts of the score in hand, and of a rival's
    "caution": (83, 68),
    # By a month's cards on the field and unseen, what counts of: the card played, what it takes,
    # what it leaves lying, the month's other cards in the hand, and those unseen
    "0 0": (-24, 0, 0, 26, 0),
    "0 1": (-103, 0, 0, 60, -70),
    "0 2": (-101, 0, 0, 14, -21),
    "0 3": (-137, 0, 0, 0, -79),
    "1 0": (21, 19, 0, -2, 0),
    "1 1": (44, 107, 0, -31, 70),
    "1 2": (127, 232, 0, 0, 15),
    "2 0": (-4, 34, 72, -24, 0),
    "2 1": (-1, 99, -79, 0, 16),
    "3 0": (3, 16, 0, 0, 0),
}
