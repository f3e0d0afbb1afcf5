"""Telling a person what has happened: in the inbox, on open pages and by mail."""
