"""Live tables: matches in which a person or a remote bot takes a seat."""
