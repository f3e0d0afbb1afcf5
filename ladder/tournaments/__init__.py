"""Tournaments: formats, rounds and tie-breaks."""
