"""Elo, its ledger, and strength."""
