"""What can be learnt of a variant by looking at it: lints, examples, trial games, diffs."""
