"""A study's report, for the terminal, a page and CSV."""
