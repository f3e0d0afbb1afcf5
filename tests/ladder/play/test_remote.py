import pytest

from ladder.accounts import tokens
from ladder.matches.models import Match
from ladder.pairing.scheduling import pair_entrants
from ladder.play import actions, challenges, tables
from ladder.play.models import BotJob, Table
from ladder.play.remote_bot_events import Inbox
from ladder.play.setups import Setup
from ladder.refusals import Refusal
from ladder.seasons import entries, ladders, standings
from ladder.submissions import lifecycle, remote
from ladder.submissions.models import Bot
from tests.ladder import make
from tests.ladder.play import table_helpers


@pytest.fixture
def far():
    return remote.create_remote_bot(make.person(), "far")


@pytest.fixture
def inbox(far):
    return Inbox(far, tokens.find_token(tokens.create_token(far.owner, "far's", far)))


def kinds(events):
    return [event["type"] for event in events]


def test_each_thing_is_told_once_and_again_to_a_new_stream(far, inbox):
    assert inbox.new_events() == []
    ada = make.person("ada")
    offer = challenges.create_challenge(ada, Setup(variant="crapette", clock="quick"), far, seat=1)
    [event] = inbox.new_events()
    assert (event["type"], event["code"], event["challenger"]) == ("challenge", offer.code, "ada")

    with table_helpers.seeded("demo"):
        table = challenges.accept_challenge(offer, far).table
    assert kinds(inbox.new_events()) == ["table"]
    tables.arrive(table, ada)
    tables.arrive(table, far)
    [turn] = inbox.new_events()
    assert 0 < turn["request"].time_left <= 200
    assert inbox.new_events() == []
    assert kinds(Inbox(far, inbox.token).new_events()) == ["table", "turn"]

    actions.move(table, far, turn["request"].legal[0], turn["entry"])
    actions.resign(table, ada)
    [end] = inbox.new_events()
    assert (end["type"], end["result"]["winner"]) == ("end", 0)


def test_a_revoked_token_keeps_no_bot_online(far, inbox):
    inbox.token.delete()
    inbox.new_events()
    assert inbox.is_revoked
    with pytest.raises(Refusal, match="is offline"):
        challenges.create_challenge(make.person(), Setup(variant="crapo"), Bot.objects.get())


def test_a_ladder_chooses_whether_to_admit_them_and_marks_them(far):
    ladder = make.ladder()
    with pytest.raises(Refusal, match="no remote bots"):
        entries.join_ladder(ladder, far)
    ladder.admits_remote = True
    ladders.update_ladder(ladder)
    entries.join_ladder(ladder, far)
    assert "remote, offline" in make.browser().get(ladder.get_absolute_url()).text
    assert (
        make.api().get(f"/api/v1/ladders/{ladder.slug}/standings/").json()["results"][0]["remote"]
    )
    ladder.admits_remote = False
    ladders.update_ladder(ladder)
    assert not standings.listed_entries(ladder).exists()


def test_it_is_paired_only_while_online_one_match_at_a_time_and_holds_no_worker(far, inbox):
    make.worker()
    make.worker(role="live")
    for _ in range(2):
        ladder = make.ladder(admits_remote=True)
        entries.join_ladder(ladder, far)
        make.bot(on=ladder)
    pair_entrants()
    assert not Match.objects.exists()

    inbox.new_events()
    pair_entrants()
    pair_entrants()
    table = Table.objects.get()
    assert (Match.objects.get().queue, BotJob.objects.count()) == ("", 0)

    remote.mark_offline(far)
    table_helpers.let_time_pass(table, hours=1)
    pair_entrants()
    assert Match.objects.get().is_no_show


def test_neither_an_empty_ladder_nor_an_abandoned_game_keeps_it_from_being_paired(far, inbox):
    make.worker()
    make.worker(role="live")
    entries.join_ladder(make.ladder(admits_remote=True), far)
    ladder = make.ladder(admits_remote=True)
    entries.join_ladder(ladder, far)
    make.bot(on=ladder)
    inbox.new_events()
    table_helpers.table_for(make.person(), Bot.objects.get(name="far"))

    def is_paired():
        inbox.new_events()
        pair_entrants()
        return ladder.matches.exists()

    assert any(is_paired() for _ in range(60))  # each tick has an even chance


@pytest.mark.parametrize("state", ["paused", "retired"])
def test_one_that_is_not_active_starts_no_game(far, state):
    lifecycle.set_state(far, state)
    with pytest.raises(Refusal, match=state):
        challenges.create_challenge(far, Setup(variant="crapo"), make.bot())
