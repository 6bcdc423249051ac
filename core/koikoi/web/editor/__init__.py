"""The rule editor. The page holds the draft, and sends its text with every request."""
