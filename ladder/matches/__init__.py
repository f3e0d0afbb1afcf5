"""Creating, running and finishing a match, and storing its record and logs."""
