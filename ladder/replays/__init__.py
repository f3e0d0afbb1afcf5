"""The data of finished matches, for the replay viewer and for downloads."""
