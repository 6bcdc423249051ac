"""The table. A room in the server holds the sockets, and workers play the match from its save."""
