"""People, the one set of names that they share with bots, and API tokens."""
