"""Notifications by mail, through a real SMTP server on loopback."""

import sys
from datetime import UTC, datetime
from itertools import count

import pytest
from django.test import Client
from django.utils import timezone

from ladder.accounts import emails, mail
from ladder.accounts.models import Account
from ladder.notifications import inbox
from ladder.notifications.mailing import send_due_mails
from ladder.notifications.models import Kind
from tests.ladder import make
from tests.ladder.accounts.actions import SITE, with_address

ADA, BOB = "ada@example.org", "bob@example.org"
_keys = count()


def subscriber(name, *, is_confirmed=True):
    account = with_address(name, f"{name}@example.org")
    if is_confirmed:
        Account.objects.filter(pk=account.pk).update(email_confirmed_at=timezone.now())
    browser = make.browser(account)
    browser.cookies["time_zone"] = "America/Los_Angeles"
    assert browser.post("/notifications/mail/", {"kinds": ["event-soon"]}).status_code == 302
    return account


def announce(*accounts, name="Cup", kind=Kind.EVENT_SOON):
    ids, start = [each.pk for each in accounts], datetime(2027, 3, 15, 2, tzinfo=UTC)
    inbox.notify(ids, kind, next(_keys), "/tournaments/1/", due_at=start, tournament=name)


def subjects(smtp):
    return [(to, message["Subject"].strip()) for to, message in smtp.received]


def test_only_chosen_kinds_go_and_only_to_a_confirmed_address(smtp, wait):
    ada, bob, cy = subscriber("ada"), subscriber("bob", is_confirmed=False), subscriber("cy")
    announce(ada, bob, cy, make.person(), name="Coupe d’été\nBcc: eve@example.org")
    announce(ada, kind=Kind.EVENT_CANCELLED)
    emails.remove_email(cy)
    for _ in range(2):
        send_due_mails()
        wait(minutes=10)
    assert subjects(smtp) == [(ADA, "Coupe d’été Bcc: eve@example.org starts soon")]
    assert "It starts on 14 Mar, 19:00 PDT." in smtp.bodies(ADA)[0]
    assert smtp.link(ADA) == "/tournaments/1/"


def test_mail_follows_the_zone_of_the_last_browser_and_needs_no_arena_url(smtp, settings):
    settings.ARENA_URL = ""
    browser = make.browser(ada := subscriber("ada"))
    browser.cookies["time_zone"] = "Europe/Paris"
    browser.get("/notifications/events/")
    announce(ada)
    send_due_mails()
    assert "15 Mar, 03:00 CET.\r\nhttp://testserver/tournaments/1/" in smtp.bodies(ADA)[0]


def test_nothing_is_lost_while_the_server_is_down_and_what_waited_goes_in_one_mail(smtp, wait):
    ada = subscriber("ada")
    smtp.stop()
    for name in ("First", "Second"):
        announce(ada, name=name)
        send_due_mails()
        wait(hours=12)
    smtp.start()
    send_due_mails()
    announce(ada, name="Third")
    send_due_mails()
    assert subjects(smtp) == [(ADA, "Second starts soon, and 1 more")]
    assert "First starts soon" in smtp.bodies(ADA)[0]
    wait(minutes=1)
    send_due_mails()
    assert subjects(smtp)[1:] == [(ADA, "Third starts soon")]


@pytest.mark.parametrize(("reply", "later"), [("450 Not now", [ADA]), ("550 Nobody here", [])])
def test_a_refused_address_holds_up_nobody_else(smtp, wait, reply, later):
    announce(subscriber("ada"), subscriber("bob"))
    smtp.replies[ADA] = reply
    send_due_mails()
    smtp.replies.clear()
    wait(minutes=1)
    send_due_mails()
    assert [to for to, _ in smtp.received] == [BOB, *later]


def test_a_second_scheduler_leaves_a_mail_alone_unless_the_first_has_died(smtp, wait, monkeypatch):
    announce(subscriber("ada"))
    with monkeypatch.context() as patch:
        patch.setattr(mail, "send_mail", lambda *_: sys.exit())
        with pytest.raises(SystemExit):
            send_due_mails()
    send_due_mails()
    assert smtp.received == []
    wait(minutes=5)
    send_due_mails()
    assert len(smtp.received) == 1


def test_the_link_stops_mail_with_no_sign_in_but_not_when_it_is_only_opened(smtp, wait):
    announce(ada := subscriber("ada"))
    send_due_mails()
    link = smtp.received[0][1]["List-Unsubscribe"].strip(" <>")
    assert link in smtp.bodies(ADA)[0]
    stranger, path = Client(enforce_csrf_checks=True), link.removeprefix(SITE)
    assert "Stop them all" in stranger.get(path).text
    assert "This link is incomplete" in stranger.post(path[:-2] + "/").text

    def mails_after(*steps):
        announce(ada)
        for step in steps:
            step()
        wait(minutes=1)
        send_due_mails()
        return len(smtp.received)

    assert mails_after() == 2
    assert mails_after(lambda: stranger.post(path, {"List-Unsubscribe": "One-Click"})) == 2
    assert mails_after() == 2
    assert "The mails are stopped" in stranger.get(path).text
