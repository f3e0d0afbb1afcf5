"""Live tables: matches in which a seat is played by someone whom no worker waits for."""
