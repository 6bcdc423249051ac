"""Balance studies: many matches, counted in batches, and what the counts show."""
