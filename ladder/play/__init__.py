"""Live tables: people and remote bots."""
