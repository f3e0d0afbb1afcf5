import re

import pytest

from ladder.accounts.models import Account
from ladder.administration.account_deletion import delete_account
from ladder.comparisons import series
from ladder.submissions.models import Source
from ladder.submissions.programs import package_of
from tests.ladder import make


def signs_in(name, password=make.PASSWORD):
    response = make.browser().post("/sign-in/", {"username": name, "password": password})
    return response.status_code == 302


def test_signing_up_signs_in_and_goes_on_to_where_one_was_going():
    browser = make.browser()
    response = browser.post("/sign-up/?next=/submit/", {"name": "Ada", "password": make.PASSWORD})
    assert response.url == "/submit/"
    assert browser.get("/submit/").status_code == 200
    assert signs_in("ADA")
    assert not signs_in("Ada", "the wrong password")


@pytest.mark.parametrize("elsewhere", ["https://example.invalid/", "//example.invalid/", "home"])
def test_signing_up_never_leads_off_the_site(elsewhere):
    form = {"name": "ada", "password": make.PASSWORD}
    assert make.browser().post(f"/sign-up/?next={elsewhere}", form).url == "/people/ada/"


@pytest.mark.parametrize(
    ("name", "password", "complaint"),
    [("Taken", make.PASSWORD, "taken"), ("a b", make.PASSWORD, "letters"), ("ada", "x", "short")],
)
def test_a_refused_sign_up_says_why_and_keeps_the_name(name, password, complaint):
    make.bot("taken")
    page = make.browser().post("/sign-up/", {"name": name, "password": password}).text
    assert re.search(f"error.*{complaint}", page)
    assert f'value="{name}"' in page


def test_a_token_is_shown_once_and_can_be_revoked():
    ada = make.person()
    browser = make.browser(ada)
    secret = re.search(r"crp_[\w-]+", browser.post("/account/tokens/", {"name": "laptop"}).text)[0]
    assert secret not in browser.get("/account/tokens/").text

    def status():
        headers = {"Authorization": f"Bearer {secret}"}
        return make.browser().get("/api/v1/account/", headers=headers).status_code

    revoke = f"/account/tokens/{ada.tokens.get().pk}/revoke/"
    assert make.browser(make.person()).post(revoke).status_code == 404
    assert status() == 200
    browser.post(revoke)
    assert status() == 401


def test_deleting_an_account_keeps_its_matches_and_erases_its_names():
    ladder = make.ladder()
    ada = make.person("ada-lovelace")
    bot = make.bot("analytical", ada, source=make.FIRST_LEGAL, on=ladder)
    match = make.rated_match(ladder, bot, make.bot(on=ladder))
    browser = make.browser(ada)
    assert "your password" in browser.post("/account/delete/", {"password": "wrong"}).text
    assert Account.objects.named("ada-lovelace").exists()
    browser.post("/account/delete/", {"password": make.PASSWORD})

    api = f"/api/v1/ladders/{ladder.slug}"
    pages = [match.get_absolute_url(), ladder.get_absolute_url(), "/matches/", "/api/v1/bots/"]
    for url in [*pages, f"/api/v1/matches/{match.pk}/replay/", f"{api}/ratings/"]:
        response = make.browser().get(url)
        assert response.status_code == 200
        assert not re.search("lovelace|analytical", response.text), url
    assert not signs_in("ada-lovelace")
    assert not Source.objects.get(pk=bot.current.digest).archive
    assert package_of(make.bot("analytical", source=make.FIRST_LEGAL).current).files


def test_sign_ups_from_one_address_are_limited(settings):
    settings.ARENA_SIGN_UPS_PER_HOUR = 1
    make.browser().post("/sign-up/", {"name": "one", "password": make.PASSWORD})
    page = make.browser().post("/sign-up/", {"name": "two", "password": make.PASSWORD}).text
    assert "The limit is 1 sign-ups from one address in an hour. Try again in" in page
    assert Account.objects.get().name == "one"


def test_a_shared_source_goes_with_its_last_owner_and_comparisons_stop():
    first, second = (make.bot(source=make.FIRST_LEGAL) for _ in range(2))
    rival = make.bot(owner=first.owner, source=make.FIRST_LEGAL)
    series.start_comparison(first.owner, first.current, rival.current, "crapo")
    delete_account(first.owner)
    assert Source.objects.get().archive
    assert first.owner.comparisons.get().is_over
    delete_account(second.owner)
    assert not Source.objects.get().archive
