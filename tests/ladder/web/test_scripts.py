"""One missing export stops a page's whole script, so the imports are checked without a browser."""

import re
from pathlib import Path

import ladder.web

SCRIPTS = Path(ladder.web.__file__).parent / "static" / "js"
IMPORT = re.compile(r'^import \{([^}]+)\} from "(\.[^"]+)"', re.MULTILINE)
EXPORT = re.compile(r"^export (?:async )?(?:class|const|function) (\w+)", re.MULTILINE)


def test_every_name_that_a_script_imports_is_exported():
    imports = [
        (script, name.split()[0], script.parent / module)
        for script in SCRIPTS.rglob("*.js")
        for names, module in IMPORT.findall(script.read_text(encoding="utf-8"))
        for name in names.split(",")
    ]
    assert imports
    missing = [
        (script.name, name)
        for script, name, module in imports
        if name not in EXPORT.findall(module.read_text(encoding="utf-8"))
    ]
    assert missing == []
