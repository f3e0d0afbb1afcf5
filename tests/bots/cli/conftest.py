from types import SimpleNamespace

import pytest

from bots.cli import main
from tests.bots.hosting import require_sandbox


@pytest.fixture
def crapette(tmp_path, data_folder, monkeypatch, capsys):
    """Runs the command in this process, in an empty folder, with a home of its own."""
    require_sandbox()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(data_folder))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    for name in ("CRAPETTE_TOKEN", "CRAPETTE_URL", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)

    def crapette(*arguments):
        monkeypatch.setattr("sys.argv", ["crapette", *map(str, arguments)])
        with pytest.raises(SystemExit) as exited:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=exited.value.code, out=out, err=err)

    return crapette
