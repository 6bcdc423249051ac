"""A sitting at the terminal: the loop of play, its prompts and its saves."""
