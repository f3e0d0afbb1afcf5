import pytest

from ladder.accounts import names, tokens
from ladder.accounts.models import Token
from ladder.refusals import Refusal
from tests.ladder import make


def test_people_and_bots_share_names_whatever_their_case():
    make.bot("Ada")
    make.person("Grace")
    with pytest.raises(Refusal, match="taken"):
        names.sign_up("aDA")
    with pytest.raises(Refusal, match="taken"):
        make.bot("GRACE")


@pytest.mark.parametrize("name", ["", "house:mine", "two words", "-dash", "é", "a\n", "a" * 41])
def test_a_bad_name_is_refused(name):
    with pytest.raises(Refusal) as refusal:
        names.sign_up(name)
    assert refusal.value.code == "invalid-name"


def test_a_token_is_recognised_and_its_secret_is_not_stored():
    ada = make.person()
    secret = tokens.create_token(ada, "laptop")
    assert tokens.find_token(secret).account == ada
    assert tokens.find_token(secret + "x") is None
    assert secret not in str(Token.objects.values().get())


def test_a_banned_accounts_token_is_dead():
    ada = make.person()
    secret = tokens.create_token(ada, "laptop")
    ada.is_active = False
    ada.save()
    assert tokens.find_token(secret) is None


def test_tokens_are_limited(settings):
    settings.ARENA_TOKENS_PER_ACCOUNT = 1
    ada = make.person()
    tokens.create_token(ada, "one")
    with pytest.raises(Refusal, match="Revoke one"):
        tokens.create_token(ada, "two")
