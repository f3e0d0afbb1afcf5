"""The shape of a recorded surface, and what counts as breaking it."""

from collections.abc import Iterator

# Each public name, with what is true of it: a route's fields, a command's flags, and so on.
Section = dict[str, list[str]]
Surface = dict[str, Section]

REQUIRES = "requires "  # starts a fact that binds the caller, so it may go but may not be added


def breaking_changes(released: Section, current: Section) -> Iterator[str]:
    for name, facts in released.items():
        if name not in current:
            yield f"{name} is gone"
            continue
        for fact in facts:
            if fact not in current[name] and not fact.startswith(REQUIRES):
                yield f"{name} has lost: {fact}"
        for fact in current[name]:
            if fact not in facts and fact.startswith(REQUIRES):
                yield f"{name} now {fact}"
