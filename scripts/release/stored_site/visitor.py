"""Using a site over HTTP, as a person or a program does."""

import re
import time
from collections.abc import Callable
from typing import Any, TypeVar

import httpx

PATIENCE = 300  # seconds
T = TypeVar("T")


class Visitor:
    """One browser's cookies, and one token for the API."""

    def __init__(self, url: str, token: str = "") -> None:
        self.token = token
        self.client = httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False)

    def fetch(self, method: str, route: str, **options: Any) -> httpx.Response:
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        response = self.client.request(method, f"/api/v1/{route}", headers=headers, **options)
        if not response.is_success:
            raise RuntimeError(f"{method} {route} gave {response.status_code}: {response.text}")
        return response

    def get(self, route: str) -> Any:
        return self.fetch("GET", route).json()

    def post(self, route: str, **fields: Any) -> Any:
        response = self.fetch("POST", route, json=fields)
        return response.json() if response.content else None

    def send_form(self, path: str, **fields: str) -> str:
        """Send a page's form, and return the address that it leads to."""
        self.client.get(path)
        csrf = {"csrfmiddlewaretoken": self.client.cookies["csrftoken"]}
        response = self.client.post(path, data=fields | csrf)
        if not response.is_redirect:
            raise RuntimeError(f"{path} refused its form: {response.text}")
        return response.headers["Location"]

    def form_fields(self, path: str) -> list[str]:
        page = self.client.get(path).raise_for_status().text
        return sorted(set(re.findall(r'<(?:input|select|textarea)\b[^>]*\bname="([^"]+)"', page)))

    def upload(self, route: str, filename: str, source: str, **fields: str) -> None:
        self.fetch("POST", route, data=fields, files={"file": (filename, source)})

    def play_move(self, table: int) -> None:
        """Wait for this player's turn, and play the first move on offer."""
        wait_for(lambda: self.get(f"tables/{table}/")["choices"], "a turn")
        state = self.get(f"tables/{table}/")
        self.post(f"tables/{table}/moves/", move=state["choices"]["moves"][0], entry=state["entry"])


def wait_for(condition: Callable[[], T], what: str) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {PATIENCE} s for {what}.")
        time.sleep(0.2)
    return value
