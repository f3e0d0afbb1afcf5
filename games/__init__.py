"""The rules of the games that the arena plays. Standard library only, and no I/O."""
