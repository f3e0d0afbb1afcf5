"""Claiming, running and finishing a match; replays and logs."""
