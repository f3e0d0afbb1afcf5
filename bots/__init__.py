"""Everything that plays a match: the referee, the sandbox, the SDK and `crapette`. No Django."""
