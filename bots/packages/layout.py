"""What to compile, and how."""

import msgspec


class Step(msgspec.Struct, frozen=True):
    """A run of the compiler that comes before the bot's own, such as for a library."""

    arguments: tuple[str, ...]
    environment: dict[str, str] = {}


class Layout(msgspec.Struct, frozen=True):
    """Where things ended up, for the runtime's commands. Paths start from the bot's folder."""

    entry: str
    sources: tuple[str, ...]
    main_class: str = ""
    settings: dict[str, str] = {}
    options: tuple[str, ...] = ()
    classpath: tuple[str, ...] = ()
    added_files: dict[str, str] = {}  # which the build needs, besides the package's own
    steps: tuple[Step, ...] = ()
    build_environment: dict[str, str] = {}
    variants: tuple[str, ...] = ()  # empty for a bot that plays them all
    # Every source file, with no regard for conventions. This is tried too, so that a package
    # which built before a convention was known can't be broken by it.
    plain: "Layout | None" = None
    tries_plain_first: bool = False

    def attempts(self) -> list["Layout"]:
        if self.plain is None:
            return [self]
        return [self.plain, self] if self.tries_plain_first else [self, self.plain]
