"""A variant's rules for people to read: the sheet, differences and origins."""
