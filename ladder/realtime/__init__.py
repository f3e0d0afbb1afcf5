"""Telling browsers and remote bots at once that something has changed."""
