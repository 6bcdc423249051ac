"""Players that are programs. Each sees only its seat's view."""
