"""A checked document becomes a frozen Variant and its kernel tables."""
