from bots.trial import Verdict, trial
from games.russian_bank import VARIANTS
from tests.bots.hosting import package, source


def test_a_plain_bot_passes(workshop):
    assert trial(workshop, package(source())) == Verdict(passed=True, error="", log="")


def test_it_plays_every_variant_and_both_seats(workshop):
    bot = source("request['decision'] or print(request['variant'], request['seat'])")
    lines = trial(workshop, package(bot)).log.splitlines()
    assert [line for line in lines if line.startswith("[0]")] == [
        f"[0] {slug} {number % 2}" for number, slug in enumerate(VARIANTS)
    ]


def test_a_bot_that_knows_only_two_variants_is_told_which_it_failed(workshop):
    bot = source("{'russian-bank': 1, 'crapette': 2}[request['variant']]")
    verdict = trial(workshop, package(bot))
    assert not verdict.passed
    assert verdict.error == (
        "It forfeited its trial game of Portuguese Crapô. "
        "It crashed with exit status 1. KeyError: 'crapo'. "
        'To play only some variants, name them in bot.toml: variants = ["russian-bank", "crapette"]'
    )
    assert "Traceback" in verdict.log


def test_a_bot_that_does_not_build_gets_the_compilers_message(workshop):
    verdict = trial(workshop, package("def choose(:\n"))
    assert not verdict.passed
    assert verdict.error.startswith("The build failed. SyntaxError")
    assert 'File "main.py", line 1' in verdict.log


def test_a_bot_that_never_calls_the_sdks_run_is_told_to(workshop):
    assert "calling run(choose)" in trial(workshop, package("from bots.sdk import run")).error
    assert "run(choose)" not in trial(workshop, package("pass")).error
