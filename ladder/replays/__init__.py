"""Finished matches made ready for the replay viewer, and for downloading."""
