"""Ladders, their seasons, and who is entered."""
