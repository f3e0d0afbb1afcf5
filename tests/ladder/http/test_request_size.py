import asyncio

import httpx
import pytest
from django.core.asgi import get_asgi_application

from ladder.http import request_size


def post(path, content):
    async def send():
        transport = httpx.ASGITransport(request_size.limit_request_size(get_asgi_application()))
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            return await client.post(path, content=content)

    return asyncio.run(send())


async def in_chunks():
    for _ in range(3):
        yield b"x" * 400


@pytest.mark.parametrize("body", [lambda: b"x" * 1001, in_chunks])
def test_an_oversized_request_is_refused_whether_or_not_it_gives_its_length(body, monkeypatch):
    monkeypatch.setattr(request_size, "MAX_REQUEST_BYTES", 1000)
    assert post("/api/v1/nothing/", b"x" * 1000).status_code == 404
    assert post("/api/v1/bots/", body()).json()["code"] == "too-large"
    assert "at most 20 MB" in post("/submit/", body()).text
