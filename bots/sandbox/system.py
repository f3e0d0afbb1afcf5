"""Which kind of system this is."""

import os

# Not by `sys.platform`, so that a test can imitate Windows by removing what only Unix has.
IS_WINDOWS = not hasattr(os, "killpg")
