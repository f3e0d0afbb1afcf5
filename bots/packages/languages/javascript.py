"""JavaScript as npm leaves it."""

import posixpath
import re
from collections.abc import Sequence

from bots.packages.languages.base import Conventions
from bots.packages.project import beside, stem, table_in
from bots.packages.text import listed

_IMPORT = re.compile(r"""\b(?:require\(|from|import)\s*+["']([^"'\n]{1,240})["']""")
_EXPORT = re.compile(r"\bmodule\.exports\b|^exports?\b", re.MULTILINE)
_STARTED_DIRECTLY = re.compile(r"require\.main|import\.meta|^[\w.]++\(", re.MULTILINE)


class JavaScript(Conventions):
    languages = ("javascript",)
    input_signs = (
        r"[sS]tdin|/dev/|(?:read\w{0,12}|Stream)\( *0|\bfd: *0|\beval\(|\bWorker\b|WebAssembly"
        # These import a file whose name can't be read from the source.
        r"""|\brequire\((?!["'][^#"'\n]{1,240}["']\))|\bimport\(|from ["']#|\.node\b"""
    )
    missing_library_signs = "MODULE_NOT_FOUND"

    def programs(self) -> list[str]:
        declared = self.declared_programs()
        readers = self.reaching_input()
        scripts = [path for path in readers if not self._only_exports(path)]
        return scripts or [path for path in readers if path in declared]

    def declared_programs(self) -> set[str]:
        """`npm init` fills in "main" by guessing, so the author's own "start" counts first."""
        for path in self.project.project_files(r"package\.json")[:1]:
            details = self.project.table(path)
            start = table_in(details, "scripts").get("start")
            named: list[Sequence[object]] = [
                start.replace('"', " ").split()[:20] if isinstance(start, str) else [],
                [details.get("bin"), *table_in(details, "bin").values()][:20],
                [details.get("main")],
            ]
            for names in named:
                paths = [beside(path, name) for name in names if isinstance(name, str)]
                ways = {each + end for each in paths for end in ("", ".js", "/index.js")}
                if found := ways.intersection(self.sources):
                    return found
        return set()

    def names_of(self, path: str) -> set[str]:
        folder = posixpath.basename(posixpath.dirname(path))
        return {stem(path), *([folder, ".", ".."] if stem(path) == "index" else [])}

    def names_used_by(self, path: str) -> set[str]:
        names = [
            posixpath.basename(x.rstrip("/")) for x in _IMPORT.findall(self.project.text(path))
        ]
        return {*names, *map(stem, names)}

    def about_dependencies(self, entry: str) -> str:
        for path in self.project.project_files(r"package\.json")[:1]:
            if asked := [name[:60] for name in table_in(self.project.table(path), "dependencies")]:
                return (
                    f"{path} asks for {listed(asked)}, but nothing is installed for a bot. If it "
                    f"needs them, upload one bundled file: npx esbuild {entry} --bundle "
                    "--platform=node --outfile=bundle.cjs"
                )
        return ""

    def _only_exports(self, path: str) -> bool:
        text = self.project.text(path)
        return bool(_EXPORT.search(text)) and not _STARTED_DIRECTLY.search(text)
