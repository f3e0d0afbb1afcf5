"""Many people on a running site at once. The crowd benchmark uses these too."""

import os
import re
import selectors
import socket
import ssl
import time
from collections import Counter
from pathlib import Path

import httpx

from tests.e2e.entrants import succeed
from tests.e2e.playing import sensible
from tests.e2e.servers import PATIENCE

_UNUSED_TLS = ssl.create_default_context()  # or each client would load the certificates again


class Pupil:
    """Goes through the forms as a browser would. Each method returns its answers' statuses."""

    def __init__(self, site, name):
        self.url, self.name, self.cookies = site.url, name, httpx.Cookies()

    def sign_up_and_upload(self, code):
        statuses = self._send("/sign-up/", name=self.name, password=f"the password of {self.name}")
        return statuses + self._send("/submit/", name=f"{self.name}-bot", code=code)

    def send_new_version(self, code):
        return self._send(f"/bots/{self.name}-bot/upload/", code=code)

    def _send(self, path, **fields):
        options = {"timeout": PATIENCE, "trust_env": False, "verify": _UNUSED_TLS}
        with httpx.Client(base_url=self.url, cookies=self.cookies.jar, **options) as client:
            page = client.get(path)
            form = {"csrfmiddlewaretoken": _first('csrfmiddlewaretoken" value="(.*?)"', page.text)}
            form["ladders"] = re.findall('name="ladders" value="(.*?)"', page.text)
            return [page.status_code, client.post(path, data=form | fields).status_code]


def _first(pattern, text):
    return next(iter(re.findall(pattern, text)), "")


class Game:
    """A long game between two people, who play through the API."""

    def __init__(self, site):
        self.players = {name: site.api(name) for name in ("north", "south")}
        terms = {"opponent": "south", "variant": "crapette", "target": 1000, "stop_calls": False}
        code = succeed(self.players["north"].post("challenges/", json=terms))["code"]
        self.id = succeed(self.players["south"].post(f"challenges/{code}/accept/"))["table"]
        self.state = succeed(self.players["north"].get(f"tables/{self.id}/"))

    def move(self):
        turn = self.state["frames"][-1]["position"]["turn"]
        player = self.players[self.state["players"][turn]["name"]]
        if not self.state["choices"]:
            self.state = succeed(player.get(f"tables/{self.id}/"))
        move = {"move": sensible(self.state), "entry": self.state["entry"]}
        self.state = succeed(player.post(f"tables/{self.id}/moves/", json=move))
        return self.state


class Spectators:
    """So many streams of one table, all asked for at once."""

    def __init__(self, site, table_id, count):
        self.selector, self.statuses, self.received = selectors.DefaultSelector(), Counter(), {}
        request = f"GET /play/{table_id}/events/ HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"
        for _ in range(count):
            stream = socket.create_connection(("127.0.0.1", site.port), PATIENCE)
            stream.sendall(request.encode())
            self.selector.register(stream, selectors.EVENT_READ)
            self.received[stream] = b""
        self._read_until(b"\r\n")
        for stream, answer in list(self.received.items()):
            self.statuses[status := int(answer.split()[1])] += 1
            if status != 200:
                self._close(stream)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for stream in list(self.received):
            self._close(stream)
        self.selector.close()

    def wait_for_revision(self, revision):
        """Returns what each was sent since the last wait."""
        self._read_until(b'"revision":%d,' % revision)
        sent, self.received = list(self.received.values()), dict.fromkeys(self.received, b"")
        return sent

    def _read_until(self, text):
        behind = {stream for stream, sent in self.received.items() if text not in sent}
        deadline = time.monotonic() + PATIENCE
        while behind:
            assert time.monotonic() < deadline, f"{len(behind)} streams never got {text}"
            for key, _ in self.selector.select(1):
                if not (data := key.fileobj.recv(1 << 20)):
                    assert key.fileobj not in behind, "A stream was dropped."
                    self.selector.unregister(key.fileobj)
                self.received[key.fileobj] += data
                if text in self.received[key.fileobj]:
                    behind.discard(key.fileobj)

    def _close(self, stream):
        if stream in self.selector.get_map():
            self.selector.unregister(stream)
        del self.received[stream]
        stream.close()


class WebProcess:
    """The web server of a site that `up` runs, as /proc shows it."""

    def __init__(self, site):
        parent = site.process.pid
        children = Path(f"/proc/{parent}/task/{parent}/children").read_text().split()
        [self.pid] = [
            int(c) for c in children if "\0serve\0" in Path(f"/proc/{c}/cmdline").read_text()
        ]
        self.folder = Path(f"/proc/{self.pid}")

    def cpu_seconds(self):
        user, system = (self.folder / "stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def threads(self):
        return len(list((self.folder / "task").iterdir()))

    def descriptors(self):
        return len(list((self.folder / "fd").iterdir()))
