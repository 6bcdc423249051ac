"""The review of a match. It is plural so as not to shadow the function `koikoi.review`."""
