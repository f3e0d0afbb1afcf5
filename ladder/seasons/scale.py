"""The two numbers of the rating scale that an entry itself must know."""

STARTING_RATING = 1500.0
PROVISIONAL_MATCHES = 30
