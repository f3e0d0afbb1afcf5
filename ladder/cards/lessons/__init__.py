"""The lessons of /learn/: `course` lists them, and `attempts` plays and judges them."""
