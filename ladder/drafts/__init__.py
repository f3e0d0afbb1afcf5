"""The editor's side of the site: runs of code that is no version yet, and kept files."""
