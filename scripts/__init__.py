"""Programs for developing the project, which are not installed with it."""
