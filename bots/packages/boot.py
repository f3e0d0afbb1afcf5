"""The script that compiles or starts a Python bot, inside the sandbox, from the kit's folder.

Every start pays for its imports, so it has next to none.
"""

import _thread
import builtins
import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader

SEPARATOR = "\\" if sys.platform == "win32" else "/"
KIT = __file__[: -len("/boot.py")]


class SharedNames:
    """Lets an author's `bots.py` or `games.py` be imported, and `bots.sdk` all the same."""

    def __init__(self, own_folder: str) -> None:
        self.own_folder = own_folder

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in ("bots", "games"):
            return None
        spec = PathFinder.find_spec(name, [self.own_folder, KIT])
        if spec:
            spec.submodule_search_locations = [
                folder + SEPARATOR + name for folder in (KIT, self.own_folder)
            ]
        return spec


class LinkedLibraries:
    """On Windows, the kit has a file that says where a library is, in place of a symbolic link."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        try:
            with open(f"{KIT}/{name}.link", encoding="utf-8") as link:  # noqa: PTH123
                return PathFinder.find_spec(name, [link.read()])
        except OSError:
            return None


def package_at(folder: str, top: str) -> tuple[str, str]:
    """The folder to run `python -m` in, and the name that `folder` has from there."""
    above, _, package = folder.rpartition(SEPARATOR)
    while len(above) >= len(top) and PathFinder.find_spec("__init__", [above]):
        above, _, name = above.rpartition(SEPARATOR)
        package = f"{name}.{package}"
    return above, package


def project_folders(folder: str, top: str) -> list[str]:
    """Where an IDE or `pip install -e` would let a script find the project's other modules."""
    found = [f"{top}{SEPARATOR}src"]
    while len(folder) > len(top):
        folder = folder.rpartition(SEPARATOR)[0]
        found.insert(-1, folder)
    return found


def run(entry: str, top: str = "") -> None:
    folder, _, name = entry.rpartition(SEPARATOR)
    top = top or folder
    loader = SourceFileLoader("__main__", entry)
    package, others = None, project_folders(folder, top)
    lines = loader.get_data(entry).splitlines()
    if any(line.startswith(b"from .") and b" import " in line for line in lines):
        # A relative import works only in a module that is started as `python -m` starts one.
        others.insert(0, folder)
        folder, package = package_at(folder, top)
    # As at home, the bot's folder comes first, unless a bot called random.py would import itself.
    imports_itself = not package and name.removesuffix(".py") in sys.stdlib_module_names
    sys.path.insert(len(sys.path) if imports_itself else 0, folder)
    sys.path += [KIT, *others]
    sys.meta_path.insert(0, SharedNames(folder))
    sys.meta_path.append(LinkedLibraries())  # last, so it is asked only for what is missing
    sys.argv = [entry]
    sys.setrecursionlimit(10_000)
    _thread.stack_size(8 * 1024 * 1024)  # or each thread would reserve as much as the main one
    vars(builtins).update(exit=sys.exit, quit=sys.exit)  # the site module would have added these
    main = sys.modules["__main__"] = type(sys)("__main__")
    main.__file__, main.__package__ = entry, package
    code = loader.get_code("__main__")
    assert code
    try:
        exec(code, vars(main))
    except Exception as error:
        own_frames = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(own_frames), own_frames)
        sys.exit(1)


def compile_all(entry: str, *sources: str) -> None:
    """Write bytecode. Only the entry point must compile: the bot may never import the rest."""
    for source in (*sources, entry):
        try:
            SourceFileLoader("bot", source).get_code("bot")
        except (SyntaxError, ValueError) as error:
            if source == entry:
                sys.excepthook(type(error), error.with_traceback(None), None)
                sys.exit(1)


if __name__ == "__main__":
    boot = sys.modules[__name__]  # keeps this module alive once the bot has taken its name
    if sys.argv[1] == "run":
        run(*sys.argv[2:])
    else:
        compile_all(*sys.argv[2:])
