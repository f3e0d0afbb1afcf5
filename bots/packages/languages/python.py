"""Python: scripts and the modules that they import."""

import posixpath
import re
import sys

from bots.packages.languages.base import Conventions, words
from bots.packages.project import stem, table_in
from bots.packages.text import listed

_IMPORT = re.compile(r"\b(?:from|import)\b(?:[ \t\w.,*]|\\\n)*+(?:\([\s\w,]*+)?")
_LONG_STRING = re.compile(r"(\"{3}|'{3}).*?(?:\1|\Z)", re.DOTALL)
_STATEMENT = re.compile(r"^(?:(?:if|for|while|with|try|raise)\b|[\w.]++\()", re.MULTILINE)
_REQUIREMENT = re.compile(r"^[ \t]*([A-Za-z0-9][\w.-]{0,60})(?![\w.-]*(?:\+\w+)?://)", re.MULTILINE)
_OTHER_MODULES = (".so", ".pyc", ".zip", ".whl", ".egg", ".pyz")
_PROVIDED = {"numpy", "msgspec", "crapette_kit", "crapette_arena", *sys.stdlib_module_names}


class Python(Conventions):
    languages = ("python",)
    input_signs = (
        r"stdin|input\b|/dev/|(?:open|read|FileIO)\( *0|ctypes|importlib|__import__|runpy"
        r"|\b(?:exec|eval)\(|sdk import \*|getattr\( *sys\b"
    )
    missing_library_signs = "ModuleNotFoundError"

    def programs(self) -> list[str]:
        return [
            path
            for path in self.reaching_input()
            if _STATEMENT.search(_LONG_STRING.sub("", self.project.text(path)))
        ]

    def names_of(self, path: str) -> set[str]:
        is_package = stem(path) == "__init__"
        return {posixpath.basename(posixpath.dirname(path)) if is_package else stem(path)}

    def names_used_by(self, path: str) -> set[str]:
        return words(" ".join(_IMPORT.findall(self.project.text(path))))

    def reads_input(self, path: str) -> bool:
        text = self.project.text(path)
        runs_the_sdk = "sdk" in text and re.search(r"\brun\b", text) is not None
        return runs_the_sdk or super().reads_input(path)

    def reaching_input(self) -> set[str]:
        has_unread_modules = any(path.endswith(_OTHER_MODULES) for path in self.project.files)
        return set(self.sources) if has_unread_modules else super().reaching_input()

    def about_dependencies(self, entry: str) -> str:
        own = {
            part.removesuffix(".py").lower() for path in self.sources for part in path.split("/")
        }
        for path in self.project.project_files(r"(?i)requirements\.txt|pyproject\.toml"):
            asked = _REQUIREMENT.findall(self._requirements(path))
            here = _PROVIDED | own
            if missing := {name for name in asked if name.lower().replace("-", "_") not in here}:
                return (
                    f"{path} asks for {listed(missing)}, but nothing is installed for a bot. It "
                    "has the standard library, numpy and msgspec. Copy a pure Python library into "
                    "its folder, or run it on your own machine as a remote bot: crapette connect."
                )
        return ""

    def _requirements(self, path: str) -> str:
        if not path.endswith(".toml"):
            return self.project.text(path)
        table = self.project.table(path)
        lines = table_in(table, "project").get("dependencies")
        if not isinstance(lines, list):
            lines = list(table_in(table, "tool", "poetry", "dependencies").keys() - {"python"})
        return "\n".join(x for x in lines if isinstance(x, str))
