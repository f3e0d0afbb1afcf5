"""An operator's actions, through the admin's own pages."""

import pytest
from axes.models import AccessAttempt
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission

from ladder.accounts.models import Account, Introduction
from ladder.administration.account_deletion import delete_account
from ladder.administration.moderation import ban, lift_ban, resume
from ladder.matches.models import Match
from ladder.pairing import scheduling
from ladder.play import challenges
from ladder.play.models import Challenge
from ladder.play.setups import Setup
from ladder.ratings import audit
from ladder.seasons import entries
from ladder.submissions import lifecycle
from ladder.submissions.models import Bot
from ladder.tournaments.models import Tournament
from tests.ladder import make


@pytest.fixture
def operator():
    return make.browser(Account.objects.create_superuser("root", make.PASSWORD))


@pytest.fixture
def ladder():
    make.worker()
    return make.ladder()


def act(browser, action, row, **extra):
    address = f"/admin/{row._meta.app_label}/{row._meta.model_name}/"
    form = {"action": action, "_selected_action": row.pk, **extra}
    response = browser.post(address, form, follow=True)
    row.refresh_from_db()
    return response.text


def is_anyone_paired():
    scheduling.pair_entrants()
    return Match.objects.unfinished().exists()


def test_a_benched_bot_is_not_paired_until_it_is_resumed(operator, ladder):
    bot, _ = make.bot(on=ladder), make.bot(on=ladder)
    assert f"Benched: {bot}." in act(operator, "bench", bot)
    assert not is_anyone_paired()
    assert "operator benched it" in make.browser(bot.owner).get(bot.get_absolute_url()).text
    act(operator, "resume", bot)
    assert is_anyone_paired()
    assert [entry.change_message for entry in LogEntry.objects.all()] == ["Resumed", "Benched"]


def make_it(bot, state):
    return make.api(bot.owner).patch(f"/api/v1/bots/{bot}/", {"state": state})


WAYS_BACK = {
    "resume": lambda bot: make_it(bot, "active"),
    "pause": lambda bot: make_it(bot, "paused"),
    "retire": lambda bot: make_it(bot, "retired"),
    "upload": make.version,
    "roll back": lambda bot: lifecycle.roll_back(bot.versions.get()),
    "ban lifted": lambda bot: (ban(bot.owner), lift_ban(bot.owner)),
}


@pytest.mark.parametrize("way", WAYS_BACK)
def test_only_the_operator_undoes_the_operators_bench(operator, ladder, way):
    bot, _ = make.bot(on=ladder), make.bot(on=ladder)
    act(operator, "bench", bot)
    WAYS_BACK[way](bot)
    assert make_it(bot, "active").json()["code"] == "barred"
    assert not is_anyone_paired()
    assert "Resume" not in make.browser(bot.owner).get(bot.get_absolute_url()).text
    act(operator, "resume", bot)
    assert make_it(bot, "active").status_code == 200


def test_resuming_leaves_a_bot_that_was_retired_meanwhile(operator):
    bot = make.bot()
    act(operator, "bench", bot)
    make_it(bot, "retired")
    resume(bot)
    assert Bot.objects.get(pk=bot.pk).state == "retired"


def test_retiring_first_is_no_way_round_the_bench(operator):
    bot = make.bot()
    make_it(bot, "retired")
    act(operator, "bench", bot)
    assert (bot.state, make_it(bot, "active").status_code) == ("retired", 403)


def test_a_paused_ladder_pairs_nobody_until_it_is_resumed(operator, ladder):
    make.bot(on=ladder), make.bot(on=ladder)
    act(operator, "pause", ladder)
    assert not is_anyone_paired()
    act(operator, "resume", ladder)
    assert is_anyone_paired()


def test_a_ban_ends_sessions_tokens_and_play_and_can_be_lifted(operator, ladder):
    bot, _ = make.bot(on=ladder), make.bot(on=ladder)
    browser, api = make.browser(bot.owner), make.api(bot.owner)
    act(operator, "ban", bot.owner)
    assert browser.get("/account/").status_code == 302
    assert api.patch(f"/api/v1/bots/{bot}/", {"state": "active"}).status_code == 401
    assert not is_anyone_paired()
    assert bot.name not in api.get(f"/api/v1/ladders/{ladder.slug}/standings/").text
    act(operator, "lift_ban", bot.owner)
    assert api.patch(f"/api/v1/bots/{bot}/", {"state": "active"}).status_code == 200


@pytest.mark.parametrize("action", ["ban", "erase"])
def test_operators_cannot_shut_themselves_out(operator, action):
    root = Account.objects.get()
    assert f"{action} yourself" in act(operator, action, root, confirmed="yes")
    assert root.is_active


@pytest.mark.parametrize("close", [ban, delete_account])
def test_a_closed_account_leaves_nobody_waiting_and_no_ladder_playing_for_nobody(close, prepared):
    leaver, friend, setup = make.person(), make.person(), Setup(variant="crapette")
    private, shared = make.ladder(owner=leaver), make.ladder(owner=leaver)
    entries.join_ladder(private, Bot.objects.get(name="house:random"))
    make.bot(owner=leaver, on=private), make.bot(owner=friend, on=shared)
    challenges.seek_in_lobby(leaver, setup), challenges.create_challenge(friend, setup, leaver)
    unrelated = challenges.create_challenge(friend, setup)
    close(leaver)
    assert list(Challenge.objects.open()) == [unrelated]
    private.refresh_from_db(), shared.refresh_from_db()
    assert (private.paused, shared.paused) == (True, True)


def test_deleting_an_account_erases_the_real_names_that_it_gave_and_was_given():
    leaver, teacher, pupil = make.person(), make.person(), make.person()
    for account, to in [(leaver, teacher), (pupil, leaver), (pupil, teacher)]:
        Introduction.objects.create(account=account, to=to, real_name="A. Name")
    delete_account(leaver)
    assert list(Introduction.objects.values_list("account", "to")) == [(pupil.pk, teacher.pk)]


def test_erasing_asks_first_and_leaves_no_name_and_no_tournament_to_come(operator):
    leaver = make.person("leaver")
    cup = Tournament.objects.create(name="Cup", organiser=leaver, format="swiss")
    assert 'name="action" value="erase"' in act(operator, "erase", leaver)
    assert leaver.is_active
    act(operator, "erase", leaver, confirmed="yes")
    cup.refresh_from_db()
    assert (leaver.is_nameless, cup.phase) == (True, "cancelled")
    assert LogEntry.objects.get().object_repr == leaver.name


@pytest.mark.parametrize(("phase", "after"), [("upcoming", "cancelled"), ("finished", "finished")])
def test_cancelling_asks_first_and_spares_a_finished_tournament(operator, phase, after):
    cup = Tournament.objects.create(
        name="Cup", organiser=make.person(), format="swiss", phase=phase
    )
    assert "can’t be undone" in act(operator, "cancel", cup)
    assert cup.phase == phase
    act(operator, "cancel", cup, confirmed="yes")
    assert cup.phase == after


def test_someone_who_is_locked_out_can_be_let_in(operator, settings):
    settings.AXES_FAILURE_LIMIT = 1
    pupil = make.person()

    def sign_in(password):
        form = {"username": pupil.name, "password": password}
        return make.browser().post("/sign-in/", form).status_code

    assert (sign_in("wrong"), sign_in(make.PASSWORD)) == (429, 429)
    form = {"action": "unlock", "_selected_action": AccessAttempt.objects.get().pk}
    assert "Unlocked" in operator.post("/admin/axes/accessattempt/", form, follow=True).text
    assert sign_in(make.PASSWORD) == 302


@pytest.mark.parametrize("whose", [lambda bot: bot, lambda bot: bot.owner], ids=["bot", "account"])
def test_voiding_asks_first_and_then_corrects_the_ledger(operator, ladder, whose):
    cheat, victim = make.bot(on=ladder), make.bot(on=ladder)
    make.rated_match(ladder, cheat, victim)
    assert "can’t be undone" in act(operator, "void_matches", whose(cheat))
    assert ladder.ledger.count() == 2
    assert "Matches voided: 1" in act(operator, "void_matches", whose(cheat), confirmed="yes")
    assert [row.kind for row in ladder.ledger.order_by("number")][2:] == ["correction"] * 2
    assert [entry.rating for entry in ladder.entries.all()] == [1500, 1500]
    assert not list(audit.differences(ladder))


def test_staff_who_may_only_look_cannot_act(ladder):
    viewer = Account.objects.create_user("viewer", is_staff=True)
    viewer.user_permissions.add(Permission.objects.get(codename="view_ladder"))
    assert ladder.name in act(make.browser(viewer), "pause", ladder)
    assert not ladder.paused


def test_rows_can_be_found_and_read_but_not_edited_or_deleted(operator, ladder):
    bot = make.bot(on=ladder)
    for row in (bot, bot.owner, ladder):
        address = f"/admin/{row._meta.app_label}/{row._meta.model_name}/"
        assert f"{address}{row.pk}/change/" in operator.get(address, {"q": row.name}).text
        page = operator.get(f"{address}{row.pk}/change/").text
        assert row.name in page
        assert bot.owner.password not in page
        assert operator.post(f"{address}{row.pk}/change/", {"name": "x"}).status_code == 403
        assert operator.post(f"{address}{row.pk}/delete/", {"post": "yes"}).status_code == 403


def test_an_owner_cannot_resume_a_ladder_that_the_operator_paused(operator):
    owner = make.person()
    ladder = make.ladder(owner=owner)
    api, address = make.api(owner), f"/api/v1/ladders/{ladder.slug}/"

    def change(**fields):
        return api.patch(address, fields, content_type="application/json")

    act(operator, "pause", ladder)
    assert "Ask them to resume it" in change(paused=False, paused_by_operator=False).text
    assert change(name="Renamed").json()["paused"]
    act(operator, "resume", ladder)
    assert change(paused=True).json()["paused"]
    assert not change(paused=False).json()["paused"]


def test_a_deleted_accounts_names_leave_the_admins_history_and_the_lockouts(operator):
    leaver, stayer = make.person("leaver"), make.person("stayer")
    act(operator, "bench", make.bot("leavers-bot", owner=leaver))
    for account in (leaver, stayer):
        act(operator, "lift_ban", account)
        AccessAttempt.objects.create(username=account.name, failures_since_start=1)
    delete_account(leaver)
    named = list(LogEntry.objects.order_by("pk").values_list("object_repr", flat=True))
    assert named == [leaver.bots.get().name, leaver.name, "stayer"]
    assert "leaver" not in "".join(named)
    assert [attempt.username for attempt in AccessAttempt.objects.all()] == ["stayer"]
