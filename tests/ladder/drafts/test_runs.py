"""Run, in the editor: from the request, through the real sandbox, to what the author is shown."""

import json

import pytest

from ladder.administration.account_deletion import delete_account
from ladder.drafts import storing
from ladder.drafts.models import Run
from ladder.matches.creation import Terms, queue_match
from ladder.matches.models import Match
from ladder.submissions.models import Bot, Version
from ladder.tasks.drafts import run_draft, sweep_runs, tidy_drafts
from ladder.web.bots.forms import PASTED_LENGTH, starter_text
from ladder.workers import leases, priority, queues
from tests.ladder import make
from tests.ladder.accounts.test_export import files_of

EXAMPLE = starter_text("python")
TALKATIVE = EXAMPLE.replace("    most =", '    print("<b>decision", view.decision)\n    most =')


@pytest.fixture
def ada(prepared):
    return make.person("ada")


def start(author, code=EXAMPLE, **fields):
    usual = {"language": "python", "opponent": "house:greedy", "variant": "crapette"}
    return make.browser(author).post("/submit/runs/", usual | {"code": code} | fields)


def play(author, code, **fields):
    url = start(author, code, **fields).url
    run_draft(author.runs.latest("pk").pk)
    return make.browser(author).get(url)


def test_a_run_plays_one_round_and_makes_no_version_or_match(ada):
    versions = Version.objects.count()
    page = play(ada, TALKATIVE, deal=7)
    result = page.context["result"]
    assert (len(result.record.rounds), result.record.result.reason) == (1, "single")
    assert [player.name for player in result.record.players] == ["house:greedy", "Your bot"]
    assert (Version.objects.count(), Match.objects.count()) == (versions, 0)

    printed = [line.text for lines in result.printed.values() for line in lines]
    assert printed == [f"<b>decision {number}" for number in range(len(printed))]
    assert {result.round["frames"][move]["seat"] for move in result.printed} == {1}
    assert "&lt;b&gt;decision 20" in page.text
    assert "<b>decision" not in page.text


def test_the_same_deal_is_played_again_after_an_edit(ada):
    first = play(ada, EXAMPLE).context
    again = play(ada, TALKATIVE, deal=first["run"].deal).context
    other = play(ada, "pass", deal=first["run"].deal % storing.DEALS + 1)
    assert again["result"].record == first["result"].record
    assert other.context["result"].record.rounds[0].deal != first["result"].record.rounds[0].deal


def test_an_illegal_move_is_explained_and_blames_no_line(ada):
    page = play(ada, "from bots.sdk import run\nrun(lambda view: 'F-F')", deal=2)
    assert "Your bot forfeited." in page.text
    assert "Go to line" not in page.text


def test_a_draft_that_never_calls_the_sdks_run_is_told_to(ada):
    assert "calling run(choose)" in play(ada, EXAMPLE.replace("run(choose)", "pass")).text


def test_a_run_is_its_authors_alone(ada):
    url = start(ada).url
    staff = make.person()
    staff.is_staff = staff.is_superuser = True
    staff.save()
    assert "Running your code" in make.browser(ada).get(url).text
    assert make.browser(staff).get(url).status_code == 404
    assert make.browser().get(url).url.startswith("/sign-in/")


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"code": ""}, "no code to run"),
        ({"code": "#" * (PASTED_LENGTH + 1)}, "at most 500,000 characters"),
        ({"opponent": "rival"}, "valid choice"),
        ({"deal": storing.DEALS + 1}, "less than or equal to"),
        ({"language": "rust"}, "have Rust"),
    ],
    ids=["empty", "long", "opponent", "deal", "language"],
)
def test_a_run_that_cannot_be_played_is_refused_in_words(ada, fields, complaint):
    make.worker("python")
    make.bot("rival")
    assert complaint in start(ada, **fields).text
    assert not Run.objects.exists()


def test_the_quota_is_stated_and_counts_runs_that_are_cleared_away(ada, settings, wait):
    settings.ARENA_RUNS_PER_DAY = 5
    assert "You have 5 runs a day" in make.browser(ada).get("/submit/").text
    urls = [start(ada).url for _ in range(5)]
    assert [run.get_absolute_url() for run in ada.runs.order_by("pk")] == urls[-3:]
    assert "The limit is 5 runs in a day" in start(ada).text
    assert start(make.person()).status_code == 302
    wait(days=1)
    assert start(ada).status_code == 302


def test_a_run_is_cleared_away_after_an_hour(ada, wait):
    start(ada)
    wait(minutes=2)
    start(ada, "# newer")
    wait(minutes=59)
    tidy_drafts()
    assert Run.objects.get().code == "# newer"


def test_runs_are_exported_and_deleted_with_the_account(ada):
    start(make.person(), "# another's")
    start(ada, "# mine")
    exported = [json.loads(data) for name, data in files_of(ada).items() if "editor/" in name]
    assert [run["code"] for run in exported] == ["# mine"]
    delete_account(ada)
    assert Run.objects.get().code == "# another's"


def test_a_run_goes_ahead_of_a_ladders_match(ada, monkeypatch):
    monkeypatch.setattr(queues, "listened_to", lambda: queues.of_match_worker(["python"]))
    greedy = Bot.objects.get(name="house:greedy").current
    match = queue_match(Terms("crapo"), greedy, greedy)
    start(ada)
    assert priority.swap_for_more_urgent(Match, match.pk) == ("run_draft", Run.objects.get().pk)


def test_a_run_that_loses_its_worker_is_retried_and_then_given_up(ada, wait):
    url = start(ada).url
    for _ in range(leases.MAX_ATTEMPTS):
        assert leases.claim(Run.objects.all(), Run.objects.get().pk, "a worker that dies")
        wait(minutes=1)
        sweep_runs()
    assert "through no fault of your bot" in make.browser(ada).get(url).text
