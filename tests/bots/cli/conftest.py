import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from bots import __version__
from bots.cli import main
from tests.bots.hosting import require_sandbox


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, body = self.server.answer
        self.server.asked.append((self.path, self.headers["Authorization"]))
        self.send_response(status)
        self.send_header("Location", f"{self.server.url}/moved/api/v1/account/")
        self.send_header("X-Arena-Release", self.server.release)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.asked = f"http://127.0.0.1:{server.server_port}", []
        server.release = __version__
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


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
