"""What a seat sees, described once for every kind of table to draw."""
