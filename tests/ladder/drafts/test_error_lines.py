"""An error leads to its line, with each language's real compiler and runtime."""

import pytest

from tests.bots.hosting import require_language
from tests.ladder import make
from tests.ladder.drafts.test_runs import play

# The line to find is marked HERE. Other lines have warnings, or are further out in the stack.
DRAFTS = {
    "python build": "import json\ndef choose(:  # HERE\n    pass",
    "python crash": "import json\ndef f():\n    json.loads('{')  # HERE\nf()",
    "javascript build": "let a;\nlet = = 1; // HERE\n",
    "javascript crash": "function f() {\n  require('fs').readFileSync(); // HERE\n}\nf();",
    "c build": "#warning first\nint main(void) {\n  return missing; // HERE\n}",
    "c crash": "volatile int *p;\nint main(void) {\n  *p = 1; // HERE\n}",
    "cpp build": "#warning first\nint main() {\n  return missing; // HERE\n}",
    "rust build": "use std::fs;\nfn main() {\n  let a = vec![1]; drop(a); drop(a); // HERE\n}",
    "rust crash": 'fn main() {\n  "x".parse::<u8>().unwrap(); // HERE\n}',
    "java build": "public class Ace {\n  int a = missing; // HERE\n}",
    "java crash": "public class Ace {\n  public static void main(String[] words) {\n"
    '    Integer.parseInt("x"); // HERE\n  }\n}',
}


@pytest.mark.parametrize("case", DRAFTS)
def test_an_error_leads_to_its_line(prepared, case):
    language, code = case.split()[0], DRAFTS[case]
    require_language(language)
    line = code.partition("HERE")[0].count("\n") + 1
    page = play(make.person(), code, language=language, deal=2)
    result = page.context["result"]
    assert result.error_line == line, result.error_output
    assert (result.record is None) == case.endswith("build")
    assert f'data-line="{line}">Go to line {line}<' in page.text
