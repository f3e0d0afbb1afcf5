"""Unrated series that tell an author whether a version is better."""
