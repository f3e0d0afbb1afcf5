"""Handling requests, for pages and the API alike: limits, downloads and slow work."""
