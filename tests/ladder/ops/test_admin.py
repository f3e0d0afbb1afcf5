"""An operator's actions, through the admin's own pages."""

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission

from ladder.accounts.models import Account
from ladder.matches.models import Match
from ladder.pairing import scheduling
from ladder.ratings import audit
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


def test_operators_cannot_ban_themselves(operator):
    root = Account.objects.get()
    assert "ban yourself" in act(operator, "ban", root)
    assert root.is_active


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
