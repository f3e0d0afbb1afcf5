import io
import json
import random
import subprocess
import sys
import zipfile
from pathlib import Path

from asgiref.sync import async_to_sync

from bots.log import Log
from bots.packages import read_upload
from ladder.accounts import introductions, tokens
from ladder.administration import account_export
from ladder.matches import logs
from ladder.matches.match_jobs import MatchRunner
from ladder.seasons import entries
from ladder.submissions.models import Source
from tests.ladder import make


def chunks_of(account):
    async def read(response):
        return [chunk async for chunk in response]

    response = make.browser(account).get("/account/export/")
    assert response.is_async
    return async_to_sync(read)(response)


def files_of(account):
    with zipfile.ZipFile(io.BytesIO(b"".join(chunks_of(account)))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def lines(data):
    return [json.loads(line) for line in data.splitlines()]


def store_logs(match, *texts):
    for seat, text in zip(match.seats.all(), texts, strict=True):
        log = Log()
        log.write(1, text)
        logs.store_log(seat, log)


def test_it_holds_the_account_its_sources_matches_ratings_and_logs(monkeypatch):
    monkeypatch.setattr(account_export, "BATCH", 2)
    monkeypatch.setattr(account_export, "MATCHES_PER_FILE", 3)
    ada, ladder = make.person("ada"), make.ladder("club")
    bot, rival = make.bot("ant", ada, on=ladder), make.bot(on=ladder)
    make.version(bot), make.version(bot, "# the third\n")
    matches = [make.rated_match(ladder, bot, rival) for _ in range(4)]
    for match in matches:
        store_logs(match, "my log", "their log")
    against_itself = make.rated_match(ladder, bot, bot, settle=False)
    entries.join_ladder(ladder, ada)
    in_person = make.rated_match(ladder, ada, rival)
    files = files_of(ada)

    assert json.loads(files["account.json"])["name"] == "ada"
    assert json.loads(files["bots/ant/bot.json"])["ladders"][0]["wins"] == 4
    assert read_upload("3.zip", files["bots/ant/versions/3.zip"]).digest == bot.current.digest
    assert json.loads(files["bots/ant/versions/1.json"])["status"] == "ready"
    ids = {n: [m["id"] for m in lines(data)] for n, data in files.items() if "matches/" in n}
    assert ids == {
        "matches/0001.jsonl": [in_person.pk],
        "bots/ant/matches/0001.jsonl": [match.pk for match in matches[:3]],
        "bots/ant/matches/0002.jsonl": [matches[3].pk, against_itself.pk],
    }
    assert [row["match"] for row in lines(files["bots/ant/ratings.jsonl"])] == [
        match.pk for match in matches
    ]
    assert [row["log"] for row in lines(files["bots/ant/logs.jsonl"])] == ["[1] my log\n"] * 4


def test_crapette_verify_reads_its_matches(tmp_path):
    ladder, bot = make.ladder(target=30), make.bot("ant")
    for _ in range(2):
        MatchRunner().run(make.ladder_match(ladder, bot, make.bot()).pk)
    make.ladder_match(ladder, bot, make.bot())
    (path := tmp_path / "m.jsonl").write_bytes(files_of(bot.owner)["bots/ant/matches/0001.jsonl"])
    command = [Path(sys.executable).with_name("crapette"), "verify", path.name]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "all 2 matches follow" in result.stdout


def test_it_holds_no_secret_and_nothing_of_others():
    ada, ben = make.person("ada"), make.person("ben")
    ladder = make.ladder(owner=ada)
    bot, rival = make.bot("ant", ada, on=ladder), make.bot(owner=ben, on=ladder)
    introductions.save_introduction(ben, ada, real_name="Ben Private")
    introductions.save_introduction(ada, ben, real_name="Ada Own")
    tokens.create_token(ada, "laptop")
    store_logs(make.rated_match(ladder, bot, rival), "my log", "their log")
    unfinished = make.ladder_match(ladder, bot, rival)
    files = files_of(ada)
    everything = b"".join(files.values())
    secrets = [ada.password, ada.tokens.get().digest, unfinished.seed, ladder.invitation_code]
    for text in [*secrets, "Ben Private", "their log"]:
        assert text.encode() not in everything
    assert all(text in everything for text in (b"Ada Own", b"laptop", b"my log"))
    assert bytes(rival.current.source.archive) not in everything
    [record] = lines(files["bots/ant/unfinished-matches.jsonl"])
    assert record["id"] == unfinished.pk
    assert not any("deal" in each for each in record["rounds"])


def test_a_large_account_is_sent_a_piece_at_a_time():
    bot = make.bot()
    for _ in range(4):
        make.version(bot)
    Source.objects.update(archive=random.Random(0).randbytes(500_000))
    sizes = list(map(len, chunks_of(bot.owner)))
    assert sum(sizes) > 2_500_000
    assert max(sizes) < 200_000


def test_it_is_for_the_signed_in_five_times_an_hour_and_the_delete_page_points_to_it(wait):
    assert make.browser().get("/account/export/").url.startswith("/sign-in/")
    browser = make.browser(make.person())
    assert 'href="/account/export/"' in browser.get("/account/delete/").text
    assert [browser.get("/account/export/").status_code for _ in range(6)] == [200] * 5 + [429]
