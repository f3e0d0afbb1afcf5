"""Rust as Cargo leaves it."""

import posixpath
import re
import sys
from typing import Any

from bots.packages.languages.base import Conventions, words
from bots.packages.layout import Layout, Step
from bots.packages.project import Project, beside, stem, table_in
from bots.packages.text import listed

USUAL_EDITION = "2021"
MAX_LIBRARIES = 16
_MAIN = re.compile(r"\bfn\s++main\s*+\(")
_MODULE = re.compile(r"\bmod\s++(\w++)\s*+;")
_NAME = re.compile(r"[A-Za-z_][\w-]{0,63}", re.ASCII)
_OUT = "../out"


class Rust(Conventions):
    languages = ("rust",)
    input_signs = r"(?i)stdin|/dev/|from_raw_fd|extern|include!|#\[path"
    missing_library_signs = r"error\[E04(?:32|33|63)\]|cannot find (?:derive )?macro|OUT_DIR"

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._manifests = {x: project.table(x) for x in project.project_files(r"Cargo\.toml")}

    def programs(self) -> list[str]:
        scripts = {beside(manifest, "build.rs") for manifest in self._manifests}
        return [x for x in self.sources if x not in scripts and _MAIN.search(self.code(x))]

    def can_start(self, entry: str) -> bool:
        """A macro or a `use` can bring `main` in."""
        has_macros = re.search(r"^[\w:]++!|::\*", self.code(entry), re.MULTILINE) is not None
        return has_macros or "main" in words(self.code(entry)) or self.project.is_too_large(entry)

    def declared_programs(self) -> set[str]:
        """What `cargo run` would start."""
        found = set()
        for path, manifest in self._manifests.items():
            package, listed_bins = table_in(manifest, "package"), manifest.get("bin")
            bins = {_text(package.get("name")): "src/main.rs"}
            for each in map(table_in, listed_bins if isinstance(listed_bins, list) else []):
                name = _text(each.get("name"))
                bins[name] = _text(each.get("path")) or bins.get(name, f"src/bin/{name}.rs")
            if default := _text(package.get("default-run")):
                bins = {default: bins.get(default, f"src/bin/{default}.rs")}
            found |= {beside(path, name) for name in bins.values()}
        return found

    def reaching_input(self) -> set[str]:
        readers = set(filter(self.reads_input, self.sources))
        return (
            set(self.sources) if readers.difference(self.programs()) else super().reaching_input()
        )

    def names_of(self, path: str) -> set[str]:
        return {posixpath.basename(posixpath.dirname(path)) if stem(path) == "mod" else stem(path)}

    def names_used_by(self, path: str) -> set[str]:
        """A module may have a `main` of its own, which the program then calls."""
        return set(_MODULE.findall(self.code(path)))

    def plain_layout(self, entry: str) -> Layout:
        return Layout(entry, tuple(self.sources), options=(f"--edition={USUAL_EDITION}",))

    def layout(self, entry: str) -> Layout:
        manifest = self._manifest_of(entry)
        if manifest is None:
            return self.plain_layout(entry)
        steps: dict[str, Step | None] = {}
        options = self._options(manifest, steps)
        name, root = self._library_of(manifest)
        if root and root != entry and any(name in self.code(path) for path in self.sources):
            options += self._link(name, manifest, steps)
        return Layout(
            entry,
            tuple(self.sources),
            options=tuple(options),
            steps=tuple(filter(None, steps.values())),
            build_environment=self._environment(manifest),
        )

    def about_dependencies(self, entry: str) -> str:
        if (own := self._manifest_of(entry)) is None:
            return ""
        advice = (
            "To use crates, upload a static executable: "
            "cargo build --release --target x86_64-unknown-linux-musl"
        )
        for manifest in (own, *filter(None, self._dependencies(own).values())):
            if missing := [name for name, at in self._dependencies(manifest).items() if not at]:
                return f"{manifest} asks for {listed(missing)}, but no crate is fetched. {advice}"
        if (script := beside(own, "build.rs")) in self.project.files:
            return f"{script} isn't run, since a bot is built without Cargo. {advice}"
        return ""

    def _options(self, manifest: str, steps: dict[str, Step | None]) -> list[str]:
        """For one crate. The libraries that it needs are added to `steps`."""
        edition = self._package_field(manifest, "edition")
        options = [f"--edition={edition if re.fullmatch('20[0-9]{2}', edition) else USUAL_EDITION}"]
        options += [f'--cfg=feature="{name}"' for name in self._default_features(manifest)]
        for name, other in self._dependencies(manifest).items():
            if other and self._library_of(other)[1]:
                is_renamed = name != self._package_field(other, "name")
                known_as = name.replace("-", "_") if is_renamed else self._library_of(other)[0]
                options += self._link(known_as, other, steps)
        return options

    def _link(self, known_as: str, manifest: str, steps: dict[str, Step | None]) -> list[str]:
        name, root = self._library_of(manifest)
        if manifest not in steps and len(steps) < MAX_LIBRARIES:
            steps[manifest] = None  # so that a cycle ends
            arguments = [*self._options(manifest, steps), "-O", "--cap-lints=allow"]
            arguments += ["--crate-type=rlib", f"--crate-name={name}", f"--out-dir={_OUT}"]
            del steps[manifest]  # it must come after the libraries that it needs
            steps[manifest] = Step((*arguments, f"./{root}"), self._environment(manifest))
        return [f"-Ldependency={_OUT}", f"--extern={known_as}={_OUT}/lib{name}.rlib"]

    def _library_of(self, manifest: str) -> tuple[str, str | None]:
        """Its name, and its root file if it has one."""
        library = table_in(self._manifests[manifest], "lib")
        name = _text(library.get("name")) or self._package_field(manifest, "name")
        root = beside(manifest, _text(library.get("path")) or "src/lib.rs")
        is_there = root in self.project.files and _NAME.fullmatch(name)
        return name.replace("-", "_"), root if is_there else None

    def _dependencies(self, manifest: str) -> dict[str, str | None]:
        """Each one's Cargo.toml, or None if it isn't in the package."""
        found = {}
        for name, details in table_in(self._manifests[manifest], "dependencies").items():
            written_in = manifest
            if table_in(details).get("workspace"):
                written_in, workspace = self._workspace()
                details = table_in(workspace, "dependencies", name)
            folder = _text(table_in(details).get("path"))
            other = beside(written_in, f"{folder}/Cargo.toml")
            if _NAME.fullmatch(name) and not table_in(details).get("optional"):
                found[name] = other if folder and other in self._manifests else None
        return dict(list(found.items())[:100])

    def _default_features(self, manifest: str) -> list[str]:
        features, names = table_in(self._manifests[manifest], "features"), ["default"]
        for name in names:
            for each in features[name][:100] if isinstance(features.get(name), list) else ():
                if _NAME.fullmatch(_text(each)) and each not in names and len(names) < 100:
                    names.append(each)
        return names[1:]

    def _environment(self, manifest: str) -> dict[str, str]:
        """What Cargo tells `env!`. The bot's folder is moved after its build, hence /proc."""
        top = "/proc/self/cwd" if sys.platform == "linux" else "."
        return {
            "CARGO_MANIFEST_DIR": posixpath.join(top, posixpath.dirname(manifest)).rstrip("/"),
            "CARGO_PKG_NAME": self._package_field(manifest, "name"),
            "CARGO_PKG_VERSION": self._package_field(manifest, "version") or "0.0.0",
        }

    def _package_field(self, manifest: str, key: str) -> str:
        value = table_in(self._manifests[manifest], "package").get(key)
        if table_in(value).get("workspace"):
            value = table_in(self._workspace()[1], "package").get(key)
        return _text(value)

    def _workspace(self) -> tuple[str, dict[str, Any]]:
        found = ((path, table_in(each, "workspace")) for path, each in self._manifests.items())
        return next((pair for pair in found if pair[1]), ("", {}))

    def _manifest_of(self, path: str) -> str | None:
        above = [x for x in self._manifests if path.startswith(x.removesuffix("Cargo.toml"))]
        return max(above, key=len, default=None)


def _text(value: object) -> str:
    return value if isinstance(value, str) and value.isprintable() and len(value) <= 240 else ""
