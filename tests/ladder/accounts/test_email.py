"""Addresses and reset mails, through a real mail server."""

import pytest

from ladder.accounts import mail
from ladder.accounts.models import Account
from tests.ladder import make
from tests.ladder.accounts.actions import (
    CHANGE,
    NEW,
    SITE,
    ask_for_reset,
    save_address,
    sign_in,
    stored,
    use_reset_link,
    with_address,
)

OLD, ADDRESS = "old@example.invalid", "new@example.invalid"


def test_a_new_address_is_used_only_once_confirmed_and_the_old_one_is_told(smtp):
    ada = with_address("ada", OLD)
    browser = make.browser(ada)
    assert f"We sent a link to {ADDRESS}" in save_address(browser, ADDRESS)
    link = smtp.link(ADDRESS)
    assert ADDRESS in browser.get(link).text
    ask_for_reset(ADDRESS)
    assert (stored(ada).email, len(smtp.received)) == (OLD, 1)

    assert f"is now {ADDRESS}" in browser.post(link, follow=True).text
    assert f"is now {ADDRESS}" in smtp.bodies(OLD)[0]
    assert stored(ada).email_confirmed_at
    assert "has been used" in browser.post(link).text
    ask_for_reset(OLD), ask_for_reset(ADDRESS)
    assert len(smtp.bodies(OLD)) == 1
    assert smtp.link(ADDRESS).startswith("/reset/")


def test_an_address_from_the_first_release_resets_by_a_link_that_works_once(smtp):
    with_address("ada", OLD)
    assert "on its way" in ask_for_reset(OLD.upper())
    use_reset_link(make.browser(), smtp.link(OLD))
    assert sign_in("ada", NEW).status_code == 302
    assert "has been used" in make.browser().get(smtp.link(OLD), follow=True).text


def test_an_address_from_the_first_release_can_be_confirmed(smtp):
    browser = make.browser(ada := with_address("ada", OLD))
    assert "never been confirmed" in browser.get("/account/").text
    save_address(browser, OLD)
    browser.post(smtp.link(OLD))
    assert stored(ada).email_confirmed_at
    assert f"stays {OLD}" in save_address(browser, OLD)
    assert len(smtp.received) == 1


@pytest.mark.parametrize("invited", [False, True])
def test_an_address_given_at_sign_up_is_confirmed_too(smtp, invited):
    page = make.ladder(owner=make.person()).get_invitation_url() if invited else "/sign-up/"
    browser = make.browser()
    browser.post(page, {"name": "ada", "password": make.PASSWORD, "email": ADDRESS})
    assert Account.objects.get(name="ada").email == ""
    browser.post(smtp.link(ADDRESS))
    assert Account.objects.get(name="ada").email == ADDRESS


def test_a_stranger_at_a_mistyped_address_cannot_confirm_it(smtp):
    save_address(make.browser(ada := make.person()), ADDRESS)
    link = smtp.link(ADDRESS)
    stranger = make.browser(make.person())
    save_address(stranger, ADDRESS)
    assert make.browser().post(link).url.startswith("/sign-in/")
    assert "for an account other than" in stranger.post(link).text
    assert stored(ada).email == ""


SPOILERS = {
    "another address": lambda browser, wait: save_address(browser, "other@example.invalid"),
    "no address": lambda browser, wait: save_address(browser, ""),
    "a new password": lambda browser, wait: browser.post("/account/password/", CHANGE),
    "three days": lambda browser, wait: wait(days=3, seconds=1),
}


@pytest.mark.parametrize("spoiler", SPOILERS)
def test_a_confirmation_link_ends(smtp, wait, spoiler):
    browser = make.browser(ada := make.person())
    save_address(browser, ADDRESS)
    SPOILERS[spoiler](browser, wait)
    assert "too old" in browser.post(smtp.link(ADDRESS)).text
    assert stored(ada).email == ""


def test_removing_an_address_tells_it(smtp):
    save_address(make.browser(ada := with_address("ada", OLD)), "")
    assert stored(ada).email == ""
    assert "no address now" in smtp.bodies(OLD)[0]


def test_a_mail_server_that_is_down_is_named_and_nothing_is_lost(smtp):
    browser = make.browser(ada := with_address("ada", OLD))
    smtp.stop()
    form = {"name": "ben", "password": make.PASSWORD, "email": ADDRESS}
    assert "mail server" in make.browser().post("/sign-up/", form, follow=True).text
    assert Account.objects.get(name="ben").pending_email == ADDRESS
    for address in (OLD, "nobody@example.invalid"):
        page = ask_for_reset(address)
        assert "mail server" in page
        assert f'value="{address}"' in page
    assert "mail server" in save_address(browser, "")
    page = save_address(browser, ADDRESS)
    assert "mail server" in page
    assert f'value="{ADDRESS}"' in page

    smtp.start()
    save_address(browser, ADDRESS)
    smtp.stop()
    assert "still works" in browser.post(smtp.link(ADDRESS), follow=True).text
    assert stored(ada).email == OLD
    smtp.start()
    browser.post(smtp.link(ADDRESS))
    assert (stored(ada).email, len(smtp.bodies(OLD))) == (ADDRESS, 1)


@pytest.mark.parametrize(("reply", "after"), [("550 Gone", ADDRESS), ("451 Later", OLD)])
def test_only_an_old_mailbox_that_is_gone_for_good_goes_untold(smtp, reply, after):
    smtp.replies[OLD] = reply
    browser = make.browser(ada := with_address("ada", OLD))
    save_address(browser, ADDRESS)
    browser.post(smtp.link(ADDRESS))
    assert stored(ada).email == after


def test_a_refused_address_is_named(smtp):
    smtp.replies[ADDRESS] = "550 No such mailbox"
    assert "Check the spelling" in save_address(make.browser(make.person()), ADDRESS)


def test_many_accounts_cannot_flood_one_mailbox(smtp, wait):
    for hour, total in enumerate([5, 10, 10]):
        for number in range(6):
            page = save_address(make.browser(make.person()), f"N.ew+{hour}{number}@example.invalid")
        assert "No link was sent" in page
        assert len(smtp.received) == total
        wait(hours=1)


def test_one_account_cannot_mail_many_strangers(smtp, wait):
    browser = make.browser(make.person())
    for number in range(11):
        save_address(browser, f"stranger{number}@example.invalid")
    assert len(smtp.received) == 10


def test_resets_are_limited_alike_whether_or_not_an_account_has_the_address(smtp, wait):
    with_address("ada", OLD), with_address("ben", OLD)
    for address in (OLD, ADDRESS):
        assert ["on its way" in ask_for_reset(address) for _ in range(6)] == [True] * 5 + [False]
    assert [body.count(f"{SITE}/reset/") for body in smtp.bodies(OLD)] == [2] * 5


def test_without_arena_url_a_link_has_the_address_of_the_request(smtp, settings):
    settings.ARENA_URL = ""
    save_address(make.browser(make.person()), ADDRESS)
    assert "http://testserver/account/email/" in smtp.bodies(ADDRESS)[0]


def test_a_site_that_cannot_send_mail_says_so(settings, capsys):
    settings.EMAIL_BACKEND = mail.CONSOLE_BACKEND
    browser = make.browser(ada := with_address("ada", OLD))
    pages = [browser.get(path).text for path in ("/reset/", "/sign-up/", "/account/")]
    for page in [*pages, ask_for_reset(OLD), save_address(browser, ADDRESS)]:
        assert "t send mail" in page
        assert not any(claim in page for claim in ("on its way", "We send", "We sent"))
    assert stored(ada).email == OLD
    assert "http://testserver/reset/" in capsys.readouterr().out


def test_text_cannot_add_a_header(smtp):
    mail.send_mail(ADDRESS, f"Crapô\r\nBcc: {OLD}", "Zoë")
    with pytest.raises(mail.AddressRefused):
        mail.send_mail(f"{ADDRESS}\nBcc: {OLD}", "Subject", "Body")
    [(to, message)] = smtp.received
    assert (to, message["Subject"], message["Bcc"]) == (ADDRESS, f"Crapô Bcc: {OLD}", None)
