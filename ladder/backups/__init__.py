"""Backing up an embedded site, and restoring such a backup into either kind of database."""
