"""Entering the password again, changing it, and taking an account back."""

import getpass
import re

import pytest
from axes.models import AccessAttempt
from django.core.management import CommandError, call_command

from ladder.accounts import emails, introductions, passwords, tokens
from ladder.accounts.models import Account
from ladder.administration.account_deletion import delete_account
from ladder.administration.moderation import ban, lift_ban
from ladder.refusals import Conflict
from tests.ladder import make
from tests.ladder.accounts.actions import (
    CHANGE,
    NEW,
    NEW_PASSWORD,
    is_signed_in,
    save_address,
    sign_in,
    stored,
    use_reset_link,
    with_address,
    works,
)

GUARDED = {
    "address": ("/account/", {"email": "typed@example.invalid"}, lambda a: stored(a).pending_email),
    "token": ("/account/tokens/", {"name": "typed"}, lambda a: a.tokens.exists()),
    "leave to reset": (
        "/ladders/4b/invitation/code/",
        {"real_name": "typed", "may_reset": "on"},
        lambda a: a.introductions.filter(may_reset=True).exists(),
    ),
}


@pytest.mark.parametrize("action", GUARDED)
def test_an_old_session_is_asked_for_the_password_and_keeps_what_was_typed(wait, action):
    path, form, is_done = GUARDED[action]
    make.ladder("4b", owner=make.person(), invitation_code="code")
    browser = make.browser(ada := make.person())
    wait(minutes=9)
    assert 'name="password"' not in browser.get(path).text
    wait(minutes=1)
    for extra, complaint in [({}, "Enter your password"), ({"password": "x"}, "t your password")]:
        page = browser.post(path, form | extra).text
        assert complaint in page
        assert 'value="typed' in page
        assert not is_done(ada)
    browser.post(path, form | {"password": make.PASSWORD})
    assert is_done(ada)
    assert 'name="password"' not in browser.get("/account/tokens/").text
    assert not AccessAttempt.objects.exists()


def test_accepting_an_invitation_alone_needs_no_password(wait):
    ladder, browser = make.ladder(owner=make.person()), make.browser(make.person())
    wait(hours=1)
    assert browser.post(ladder.get_invitation_url(), {"real_name": "Zoe"}).status_code == 302


def test_signing_in_or_up_and_choosing_a_password_count_as_entering_it():
    browsers = signed_up, signed_in, reset = [make.browser() for _ in range(3)]
    signed_up.post("/sign-up/", {"name": "new", "password": make.PASSWORD})
    sign_in(make.person().name, browser=signed_in)
    use_reset_link(reset, introductions.reset_path(make.person()))
    for browser in browsers:
        assert "crp_" in browser.post("/account/tokens/", {"name": "laptop"}).text


def test_deleting_always_asks():
    assert "Enter your password" in make.browser(make.person()).post("/account/delete/").text


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("/account/", "password"),
        ("/account/tokens/", "password"),
        ("/account/delete/", "password"),
        ("/account/password/", "old_password"),
    ],
)
def test_guessing_at_any_prompt_is_locked_out_as_at_sign_in(wait, path, field):
    browser = make.browser(ada := make.person("Ada"))
    wait(hours=1)
    form = {"name": "laptop", "email": "a@example.invalid", **NEW_PASSWORD}
    pages = [browser.post(path, form | {field: "a guess"}).text for _ in range(10)]
    assert ["too many wrong" in page for page in pages] == [False] * 9 + [True]
    wait(minutes=5, seconds=30)
    assert "Try again in 10\xa0minutes" in browser.post(path, form | {field: make.PASSWORD}).text
    assert sign_in("ada").status_code == 429
    assert (stored(ada).password, stored(ada).pending_email) == (ada.password, "")
    assert not ada.tokens.exists()
    assert not re.search(f"{NEW}|a guess", str(list(AccessAttempt.objects.values())))


def test_a_lockout_is_for_one_name_at_one_address():
    make.person("ada")
    for name in ["ada", "ADA"] * 5:
        sign_in(name, "a wrong guess")
    assert sign_in("Ada").status_code == 429
    assert sign_in("Ada", REMOTE_ADDR="127.0.0.2").status_code == 302
    assert sign_in(make.person().name).status_code == 302


def test_a_lockout_ends_15_minutes_after_it_began_and_its_page_counts_down(wait):
    make.person("ada")
    for _ in range(9):
        sign_in("ada", "a guess", HTTP_USER_AGENT="laptop")
    wait(minutes=10)
    assert sign_in("ada", "a guess", HTTP_USER_AGENT="phone")["Retry-After"] == "900"
    wait(minutes=7, seconds=30)
    assert "Try again in 8\xa0minutes, at 00:25 UTC" in sign_in("ada", "another guess").text
    wait(minutes=7, seconds=29)
    assert "Try again in 1 s" in sign_in("ada").text
    wait(seconds=2)
    assert sign_in("ada").status_code == 302


def test_entering_a_password_with_an_outdated_hash_keeps_the_session(settings):
    browser = make.browser(make.person())
    settings.PASSWORD_HASHERS = [
        "django.contrib.auth.hashers.ScryptPasswordHasher",
        *settings.PASSWORD_HASHERS,
    ]
    assert browser.post("/account/password/", CHANGE).status_code == 302
    assert is_signed_in(browser)


@pytest.mark.parametrize(
    ("choice", "said", "still_works"),
    [({"end_tokens": "on"}, "2 API tokens were ended", False), ({}, "2 API tokens still", True)],
)
def test_a_change_of_password_shows_every_way_in_and_says_what_is_left(choice, said, still_works):
    ada = with_address("ada", "on-file@example.invalid")
    introductions.save_introduction(ada, make.person("teacher"), may_reset=True)
    secrets = [tokens.create_token(ada, name) for name in ("laptop", "<planted>")]
    browser, other = make.browser(ada), make.browser(ada)
    page = browser.get("/account/password/").text
    assert all(way in page for way in ("on-file@", "teacher", "laptop", "&lt;planted&gt;"))
    assert re.search(r'name="end_tokens"[^>]* checked', page)
    assert said in browser.post("/account/password/", CHANGE | choice, follow=True).text
    assert [works(secret) for secret in secrets] == [still_works] * 2
    assert (is_signed_in(browser), is_signed_in(other)) == (True, False)
    assert (sign_in("ada").status_code, sign_in("ada", NEW).status_code) == (200, 302)


def test_a_student_takes_the_account_back_from_a_teacher(smtp):
    zoe, owner = with_address("zoe", "zoe@example.invalid"), make.person()
    introductions.save_introduction(zoe, owner, may_reset=True)
    teacher, student = make.browser(), make.browser()
    use_reset_link(teacher, introductions.reset_url(zoe, owner), "the teacher's choice")
    secret = re.search(r"crp_[\w-]+", teacher.post("/account/tokens/", {"name": "mine"}).text)[0]
    save_address(teacher, "teacher@example.invalid")

    student.post("/reset/", {"email": "zoe@example.invalid"})
    page = use_reset_link(student, smtp.link("zoe@example.invalid"))
    assert "1 API token was ended" in page
    assert "teacher@example.invalid was dropped" in page
    assert not works(secret)
    assert not is_signed_in(teacher)
    student.post(smtp.link("teacher@example.invalid"))
    assert (stored(zoe).email, stored(zoe).pending_email) == ("zoe@example.invalid", "")


def test_withdrawing_points_out_an_address_that_the_teacher_left_and_one_press_removes_it(smtp):
    zoe = with_address("zoe", "teacher@example.invalid")
    introductions.save_introduction(zoe, make.person(), may_reset=True)
    sign_in("zoe", browser=(student := make.browser()))
    page = student.post(f"/account/trusted/{zoe.introductions.get().pk}/stop/", follow=True).text
    assert "Reset links go to teacher@example.invalid" in page
    assert 'name="email" value="">Remove this address' in page
    save_address(student, "")
    assert stored(zoe).email == ""


def test_revoking_a_token_on_the_page_ends_those_that_it_made():
    ada = make.person()
    own, secret = tokens.create_token(ada, "own"), tokens.create_token(ada, "leaked")
    api, made = make.api(), []
    for name in ("first", "second", "third"):
        api.credentials(HTTP_AUTHORIZATION=f"Bearer {secret}")
        made.append(secret := api.post("/api/v1/tokens/", {"name": name}).json()["token"])
    api.delete(f"/api/v1/tokens/{ada.tokens.get(name='first').pk}/")
    assert list(map(works, made)) == [False, True, True]
    browser = make.browser(ada)
    assert "Made with “leaked”" in browser.get("/account/tokens/").text
    revoke = f"/account/tokens/{ada.tokens.get(name='leaked').pk}/revoke/"
    assert "ended too: 2" in browser.post(revoke, follow=True).text
    assert list(map(works, [own, *made])) == [True, False, False, False]


def test_a_token_revoked_during_its_request_makes_no_other():
    token = tokens.find_token(tokens.create_token(ada := make.person(), "leaked"))
    tokens.revoke_with_descendants(token)
    with pytest.raises(Conflict):
        tokens.create_token(ada, "late", made_with=token)


WRITES = {
    "address": lambda account: emails.set_pending_email(account, "late@example.invalid"),
    "confirmation": emails.confirm_pending_email,
    "removal": emails.remove_email,
    "password": lambda account: passwords.replace_password(account, NEW, end_tokens=False),
    "token": lambda account: tokens.create_token(account, "late"),
    "ladder": lambda account: make.ladder(owner=account),
}
ENDINGS = {
    "ban": ban,
    "deletion": delete_account,
    "reset": lambda account: passwords.replace_password(account, "reset", end_tokens=True),
}


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("write", WRITES)
def test_a_request_that_began_before_access_ended_changes_nothing(write, ending):
    stale = with_address("ada", "ada@example.invalid")
    ENDINGS[ending](stored(stale))
    before = Account.objects.values().get()
    with pytest.raises(Conflict):
        WRITES[write](stale)
    assert Account.objects.values().get() == before


@pytest.mark.parametrize("write", WRITES)
def test_a_write_keeps_what_changed_meanwhile(write):
    stale = Account.objects.create_superuser("ada", make.PASSWORD)
    Account.objects.update(is_staff=False)
    WRITES[write](stale)
    assert not stored(stale).is_staff


def test_lifting_a_ban_never_revives_an_account_deleted_meanwhile():
    ban(stale := make.person())
    delete_account(stored(stale))
    lift_ban(stale)
    assert not stored(stale).is_active


def test_a_reset_link_is_no_good_after_a_ban():
    link = introductions.reset_path(ada := make.person())
    ban(ada)
    assert "has been used" in make.browser().get(link, follow=True).text


def test_the_admin_uses_the_sites_password_page():
    operator = make.browser(Account.objects.create_superuser("root", make.PASSWORD))
    assert operator.post("/admin/password_change/", CHANGE).url == "/account/password/"


def test_the_operators_reset_ends_tokens(monkeypatch, capsys):
    secret = tokens.create_token(make.person("ada"), "laptop")
    typed = iter(["short", "short", NEW, NEW])
    monkeypatch.setattr(getpass, "getpass", lambda *_: next(typed))
    assert "tokens ended: 1" in call_command("changepassword", "ada")
    assert "too short" in capsys.readouterr().err
    assert not works(secret)
    assert sign_in("ada", NEW).status_code == 302


def test_the_operators_reset_undoes_no_ban_made_while_it_waited(monkeypatch):
    ada = make.person("ada")
    monkeypatch.setattr(getpass, "getpass", lambda *_: ban(ada) or NEW)
    with pytest.raises(CommandError, match="closed"):
        call_command("changepassword", "ada")
    assert not stored(ada).is_active
