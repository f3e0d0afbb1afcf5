"""The opt-in build hook that compiles the engine with mypyc. Without a compiler it does nothing.

HATCH_BUILD_HOOKS_ENABLE=1 turns it on, for a wheel and for an editable install alike.
"""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileEngine(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        script = runpy.run_path(str(root / "scripts" / "compile_engine.py"))
        try:
            build = script["compile_engine"](root)
        except script["CompileError"] as error:
            self.app.display_warning(f"The engine stays pure Python: {error}")
            return
        if version != "editable":
            build_data.update(pure_python=False, infer_tag=True)
            build_data["artifacts"].append(f"/{build.relative_to(root).as_posix()}/")
