"""With rediss://, the broker and the rate limits both check the server's certificate."""

import subprocess

import pytest

from tests.e2e import entrants
from tests.e2e.servers import Redis, free_port
from tests.e2e.site import ONE_WORKER, Installation, QuickSite
from tests.programs import require

TRY_BOTH = """
from ladder.http.rate_limits import counters
from ladder.workers import queues
for use in (lambda: queues.length("chores"), lambda: counters().redis.exists("key")):
    try:
        print(use())
    except Exception as error:
        print(error)
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A Redis whose certificate is for 127.0.0.1 alone, and is signed by itself."""
    folder, port = tmp_path_factory.mktemp("tls"), free_port()
    certificate, key = folder / "ca.pem", folder / "key.pem"
    request = (
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=arena -addext subjectAltName=IP:127.0.0.1"
    )
    command = [require("openssl", install="OpenSSL"), *request.split()]
    subprocess.run([*command, "-out", certificate, "-keyout", key], check=True, capture_output=True)
    tls = ["--tls-port", str(port), "--tls-auth-clients", "no"]
    with Redis(["--save", "", *tls, "--tls-cert-file", certificate, "--tls-key-file", key]):
        yield {"port": port, "ca": certificate}


@pytest.mark.parametrize(
    ("url", "outcome"),
    [
        ("127.0.0.1:{port}/0", "certificate verify failed: self"),
        ("127.0.0.1:{port}/0?ssl_ca_certs={ca}", "0"),
        ("localhost:{port}/0?ssl_ca_certs={ca}", "certificate is not valid for 'localhost'"),
        ("127.0.0.1:{port}/0?ssl_cert_reqs=none", "0"),
    ],
    ids=["unknown authority", "private authority", "wrong name", "check turned off"],
)
def test_the_broker_and_the_rate_limits_agree_on_a_certificate(server, tmp_path, url, outcome):
    site = Installation(tmp_path, REDIS_URL="rediss://" + url.format(**server))
    lines = site.manage("shell", "--no-imports", "--command", TRY_BOTH).splitlines()
    assert len(lines) == 2
    for line in lines:
        assert line == "0" if outcome == "0" else outcome in line


def test_a_site_plays_over_tls(server, tmp_path):
    url = "rediss://127.0.0.1:{port}/1?ssl_ca_certs={ca}".format(**server)
    with QuickSite(tmp_path, options=ONE_WORKER, REDIS_URL=url) as site:
        entrants.wait_for_first_match(site)
    assert "insecure" not in site.log
