"""The public surface: everything that a program written against a release may use."""
