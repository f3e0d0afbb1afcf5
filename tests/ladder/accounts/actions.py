"""What people do on the account pages."""

from ladder.accounts.models import Account
from tests.ladder import make

SITE = "https://arena.example"
NEW = "another long password"
NEW_PASSWORD = {"new_password1": NEW, "new_password2": NEW}
CHANGE = {"old_password": make.PASSWORD, **NEW_PASSWORD}


def stored(account):
    return Account.objects.get(pk=account.pk)


def with_address(name, address):
    """As the first release stored it: in use, and never confirmed."""
    account = make.person(name)
    Account.objects.filter(pk=account.pk).update(email=address)
    return stored(account)


def sign_in(name, password=make.PASSWORD, browser=None, **extra):
    form = {"username": name, "password": password}
    return (browser or make.browser()).post("/sign-in/", form, **extra)


def save_address(browser, address):
    return browser.post("/account/", {"email": address}, follow=True).text


def ask_for_reset(address):
    return make.browser().post("/reset/", {"email": address}, follow=True).text


def use_reset_link(browser, link, password=NEW):
    form = {"new_password1": password, "new_password2": password}
    return browser.post(browser.get(link).url, form, follow=True).text


def is_signed_in(browser):
    return browser.get("/account/").status_code == 200


def works(secret):
    headers = {"Authorization": f"Bearer {secret}"}
    return make.browser().get("/api/v1/account/", headers=headers).status_code == 200
