"""Everything that plays a match: the referee, the sandbox, the SDK and `crapette`. No Django."""

__version__ = "0.2.0"  # of the whole project, and of the kit
