"""What a hosted Python bot can import, and how its own files are found."""

import os
import shutil
from pathlib import Path

import pytest

from bots.packages import Workshop, python_kit
from games.russian_bank import round as engine
from tests.bots.hosting import play, printed, source

WITH_THE_SDK = """
from bots.sdk import run
from games.russian_bank import Round
run(lambda view: view.sample().legal_moves()[0])
"""


def test_numpy_works_with_one_thread(workshop):
    code = "import numpy; print((numpy.ones((300, 300)) @ numpy.ones((300, 300)))[0, 0])"
    assert printed(workshop, source(code + "; time.sleep(0.1)"), threads=1) == ["300.0"]


@pytest.mark.parametrize("module", ["django", "ladder", "bots.sandbox", "bots.house"])
def test_nothing_else_can_be_imported(workshop, module):
    _, contestant = play(workshop, f"import {module}")
    assert "ModuleNotFoundError" in contestant.log.text()


@pytest.mark.parametrize("name", ["bots", "games"])
@pytest.mark.parametrize("form", ["{}.py", "{}/__init__.py"])
def test_a_helper_may_share_a_name_with_the_sdk(workshop, name, form):
    main = f"from {name} import mine; print(mine)" + WITH_THE_SDK
    assert printed(workshop, {"main.py": main, form.format(name): "mine = 7"}) == ["7"]


def test_so_may_a_plain_folder(workshop):
    main = "from games.openings import mine; print(mine)" + WITH_THE_SDK
    assert printed(workshop, {"main.py": main, "games/openings.py": "mine = 7"}) == ["7"]


@pytest.mark.parametrize("name", ["random.py", "bots.py", "Mon robot é.PY", "-c.py"])
def test_a_single_file_may_be_called_anything(workshop, name):
    assert printed(workshop, {name: WITH_THE_SDK}) == []


def test_it_runs_as_a_script_in_its_own_folder(workshop):
    code = """
        import helper, pickle
        class Plan: pass
        pickle.loads(pickle.dumps(Plan()))
        print(__name__, open("données.txt").read(), helper.name, os.path.basename(__file__))
    """
    files = {
        "bot.toml": "entry = 'src/play.py'",
        "src/play.py": source(before=code),
        "src/helper.PY": "name = 'helper'",
        "src/unused.py": "print 'Python 2'",
        "données.txt": "été",
    }
    assert printed(workshop, files) == ["__main__ été helper play.py"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_source_as_windows_saves_it(workshop, encoding):
    text = source("print('é')").replace("\n", "\r\n")
    assert printed(workshop, {"main.py": text.encode(encoding)}) == ["é"]


def test_sets_are_in_the_same_order_at_every_start(workshop):
    bot = source("print(hash('text'))")
    assert printed(workshop, bot) == printed(workshop, bot)


def test_nothing_is_compiled_when_a_bot_starts(workshop):
    spy = "sys.addaudithook(lambda event, what: event == 'compile' and print(what[1]))"
    main = f"import sys; {spy}; import helper" + WITH_THE_SDK
    compiled = printed(workshop, {"main.py": main, "helper.py": ""})
    assert [name for name in compiled if "helper" in name or "kits" in name] == []


def test_bots_get_an_edited_engine_with_its_compiled_modules(workshop, tmp_path, monkeypatch):
    root = Path(python_kit.__file__).parents[2]
    for name in ("games", "bots"):
        shutil.copytree(root / name, tmp_path / name)
    (tmp_path / "games" / "extra.so").touch()
    monkeypatch.setattr(python_kit, "_SOURCE", tmp_path)
    bot = source("import games.edited; print(*os.listdir(games.__path__[0]), sep='\\n')")
    assert play(Workshop(workshop.cache), bot)[0].cause == "crash"
    (tmp_path / "games" / "edited.py").touch()
    assert "extra.so" in printed(Workshop(workshop.cache), bot)


@pytest.mark.skipif("CRAPETTE_ENGINE" in os.environ, reason="it chooses only the referee's engine")
def test_bots_get_the_compiled_engine_if_the_referee_has_it(workshop):
    [hosted] = printed(
        workshop, source("from games.russian_bank import round as r; print(r.__file__)")
    )
    assert Path(hosted).suffix == Path(engine.__file__).suffix


@pytest.mark.parametrize(
    ("entry", "module", "imported_as"),
    [
        ("src/mybot/__main__.py", "src/mybot/rank.py", "mybot.rank"),
        ("src/mybot/__main__.py", "src/mybot/rank.py", ".rank"),
        ("src/mybot/cli/main.py", "src/mybot/rank.py", "..rank"),
        ("main.py", "src/mybot/rank.py", "mybot.rank"),
        ("src/main.py", "src/rank.py", "src.rank"),
        ("__main__.py", "bot.py", ".bot"),
    ],
)
def test_a_package_imports_its_own_modules(workshop, entry, module, imported_as):
    files = {
        "bot.toml": f"entry = '{entry}'",
        entry: f"from {imported_as} import mine\nprint(mine)" + WITH_THE_SDK,
        module: "mine = 7",
        str(Path(module).with_name("__init__.py")): "",
    }
    assert printed(workshop, files) == ["7"]
