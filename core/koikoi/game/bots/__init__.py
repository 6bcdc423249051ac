"""The computer players. A bot is a function of its seat's view and a random generator."""
