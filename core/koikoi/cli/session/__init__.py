"""Play at the terminal: the main loop, its prompts and its saves."""
