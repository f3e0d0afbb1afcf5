"""Tokens that only upload one bot. `test_access.py` tries one on every route."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from bots.trial import Verdict
from ladder.submissions import remote, trials
from ladder.submissions.models import Version
from tests.ladder import make


@pytest.fixture
def bot():
    return make.bot("ant")


@pytest.fixture
def script(bot):
    """With a token that was made on the page."""
    page = make.browser(bot.owner).post("/account/tokens/", {"name": "ci", "plays_as": bot.pk})
    assert "only uploads ant" in page.text
    client = make.api()
    client.credentials(HTTP_AUTHORIZATION=f"Bearer {page.context['secret']}")
    return client


def upload(client, name):
    file = SimpleUploadedFile("bot.py", b"1 / 0")
    return client.post(f"/api/v1/bots/{name}/versions/", {"file": file}, "multipart")


def test_it_uploads_no_other_bot_and_makes_no_token(bot, script):
    make.bot("bee", bot.owner)
    same_again = script.post("/api/v1/tokens/", {"name": "more", "uploads_to": "ant"})
    for refused in (upload(script, "bee"), same_again):
        assert (refused.status_code, refused.json()["code"]) == (403, "upload-token")
        assert "only uploads versions of ant" in refused.json()["detail"]


def test_it_reads_why_its_upload_failed_but_no_earlier_log(bot, script):
    assert upload(script, "ANT").status_code == 201
    trials.store_verdict(Version.objects.get(number=2), Verdict(passed=False, error="Crashed."))
    assert script.get("/api/v1/bots/ant/").json()["error"] == "Crashed."
    latest, earlier = script.get("/api/v1/bots/ant/versions/").json()["results"]
    assert (latest["error"], "log" in earlier) == ("Crashed.", False)
    make.bot("bee", bot.owner)
    assert "log" not in script.get("/api/v1/bots/bee/").json()


def test_the_api_makes_one_only_for_a_hosted_bot_of_ones_own(bot):
    api = make.api(bot.owner)
    remote.create_remote_bot(bot.owner, "far")

    def ask(**limits):
        return api.post("/api/v1/tokens/", {"name": "ci"} | limits).json()

    assert ask(uploads_to=make.bot().name)["code"] == "not-yours"
    assert ask(uploads_to="far")["code"] == "remote"
    assert ask(uploads_to="ant", bot="far")["code"] == "invalid"
    secret = ask(uploads_to="ant")["token"]
    assert api.get("/api/v1/tokens/").json()["results"][0]["uploads_to"] == "ant"
    api.credentials(HTTP_AUTHORIZATION=f"Bearer {secret}")
    assert api.get("/api/v1/account/").json()["uploads_to"] == "ant"
