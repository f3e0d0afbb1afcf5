"""Candidates, and the rule that an author's later choice wins."""

from itertools import product

import pytest
from django.db import transaction

from bots.trial import Verdict
from ladder.administration import moderation
from ladder.comparisons import candidates, series
from ladder.comparisons.models import Comparison
from ladder.matches.models import Match
from ladder.refusals import Refusal
from ladder.submissions import lifecycle, trials, uploads
from ladder.submissions.models import Bot, Promotion, Version
from ladder.tasks import periodic
from tests.ladder import make

WON = {"wins": 40, "test": {"against_a_no_better": 10}}
LOST = {"losses": 40, "test": {"against_b_no_better": 10}}


@pytest.fixture
def bot():
    """Version 2 plays, and version 1 is there to roll back to."""
    bot = make.bot("ace", source="# 1")
    make.version(bot, "# 2")
    return bot


def send(bot, promotion=Promotion.AFTER_TRIAL, source=None):
    return uploads.add_version(bot, make.package(source), promotion)


def end_trial(version, passed=True):
    trials.store_verdict(version, Verdict(passed=passed))
    return version


def playing(bot):
    return Bot.objects.get(pk=bot.pk).current.number


def running():
    periodic.compare_candidates()
    return Comparison.objects.filter(is_over=False).first()


def decide(comparison, winner):
    """Give it a long lead for `winner`, which its next match turns into a decision."""
    lead = WON if winner == comparison.a else LOST
    Comparison.objects.filter(pk=comparison.pk).update(stored_tally=lead)
    make.end(
        Match.objects.unfinished().filter(for_comparison__comparison=comparison).earliest("pk")
    )
    comparison.refresh_from_db()
    assert comparison.ending == "decided"


def page(bot, url=None):
    return make.browser(bot.owner).get(url or bot.get_absolute_url()).text


def upload(bot):
    version = send(bot)
    return version, lambda: end_trial(version)


def roll_back(bot):
    lifecycle.roll_back(version := bot.versions.get(number=1))
    return version, None


def send_old_files(bot):
    return send(bot, source="# 2"), None


def promote_if_stronger(bot):
    version = end_trial(send(bot, Promotion.IF_STRONGER))
    running()

    def win():
        while comparison := running():
            decide(comparison, comparison.a)

    return version, win


def failing_upload(bot):
    version = send(bot)
    return None, lambda: end_trial(version, passed=False)


def candidate(bot):
    version = send(bot, Promotion.BY_HAND)
    return None, lambda: end_trial(version)


# Each makes a choice. It returns the version that is to play, and the event that it waits for.
CHOICES = [upload, roll_back, send_old_files, promote_if_stronger, failing_upload, candidate]


@pytest.mark.parametrize("order", ["AaBb", "ABab", "ABba"])
def test_the_later_choice_wins_whichever_is_met_first(bot, order):
    """In `order`, a capital is a choice, and its small letter is the event that it waits for."""
    for first, second in product(CHOICES, repeat=2):
        with transaction.atomic():
            wanted, events = bot.versions.get(number=2), {}
            for step in order:
                if step.isupper():
                    version, events[step.lower()] = (first if step == "A" else second)(bot)
                    wanted = version or wanted
                elif events[step]:
                    events[step]()
            assert playing(bot) == wanted.number, (first.__name__, second.__name__)
            transaction.set_rollback(True)


def test_a_version_that_a_roll_back_overtook_is_shown_as_a_candidate_and_can_be_promoted(bot):
    version, browser = send(bot), make.browser(bot.owner)
    assert "it takes over from version 2" in page(bot)
    browser.post("/bots/ace/versions/1/play/")
    assert "won’t play until you promote it" in page(bot)
    end_trial(version)
    assert "Version 3 is a candidate" in page(bot)
    assert playing(bot) == 1
    shown = browser.post("/bots/ace/versions/3/play/", follow=True).text
    assert playing(bot) == 3
    assert "candidate" not in shown


@pytest.mark.parametrize(
    ("first", "last"), [("after-trial", "by-hand"), ("by-hand", "after-trial")]
)
def test_the_same_files_follow_the_last_choice(bot, first, last):
    send(bot, first, "# 3")
    end_trial(send(bot, last, "# 3"))
    assert playing(bot) == (3 if last == "after-trial" else 2)


def test_the_version_that_plays_is_no_candidate_even_if_it_is_sent_as_one(bot):
    assert not send(bot, Promotion.IF_STRONGER, "# 2").is_candidate
    assert running() is None


def test_a_stronger_candidate_takes_over_after_a_comparison_on_its_ladders_variant(bot):
    make.ladder(variant="crapo").entries.create(player=bot)
    version = send(bot, Promotion.IF_STRONGER)
    assert running() is None
    end_trial(version)
    comparison = running()
    assert (comparison.a, comparison.b.number, comparison.variant) == (version, 2, "crapo")
    assert comparison.get_absolute_url() in page(bot)
    assert "takes over as soon as it is found stronger" in page(bot, comparison.get_absolute_url())
    assert playing(bot) == 2
    decide(comparison, version)
    assert (playing(bot), running()) == (3, None)
    assert "ace v3 was promoted" in page(bot, comparison.get_absolute_url())


@pytest.mark.parametrize("how", ["it loses", "stop", "keep", "ban"])
def test_a_candidate_stays_one_and_is_not_compared_again(bot, how):
    version = end_trial(send(bot, Promotion.IF_STRONGER))
    comparison = running()
    if how == "it loses":
        decide(comparison, comparison.b)
    elif how == "keep":
        make.browser(bot.owner).post("/bots/ace/versions/3/keep/")
        decide(comparison, version)
        assert "you made another choice" in page(bot, comparison.get_absolute_url())
    else:
        Comparison.objects.update(stored_tally=WON)
        series.stop_comparison(comparison) if how == "stop" else moderation.ban(bot.owner)
        make.end(Match.objects.earliest("pk"))
    version.refresh_from_db()
    assert (playing(bot), version.promotion, running()) == (2, "by-hand", None)


def test_a_candidate_must_beat_the_version_that_plays_when_it_wins(bot):
    slow = send(bot)
    version = end_trial(send(bot, Promotion.IF_STRONGER))
    comparison = running()
    end_trial(slow)
    decide(comparison, version)
    assert playing(bot) == slow.number
    assert (running().a, running().b) == (version, slow)


def test_a_candidate_waits_for_another_comparison_and_for_the_quota(bot, settings, wait):
    settings.ARENA_COMPARISONS_PER_DAY = 1
    other = series.start_comparison(bot.owner, *bot.versions.all(), "crapo")
    version = end_trial(send(bot, Promotion.IF_STRONGER))
    assert running() == other
    assert "You are still comparing" in page(bot)
    series.stop_comparison(other)
    assert running() is None
    assert "The limit is 1 comparisons a day" in page(bot)
    wait(days=1)
    assert running().a == version


def test_with_no_version_to_beat_a_candidate_takes_over():
    bot = uploads.create_bot(make.person(), "new", make.package())
    end_trial(send(bot, Promotion.IF_STRONGER))
    candidates.start_due_comparisons()
    assert Bot.objects.get().current is None  # version 1 may still pass
    end_trial(Version.objects.get(number=1), passed=False)
    candidates.start_due_comparisons()
    assert playing(bot) == 2


def test_the_form_suggests_the_candidate_and_can_promote_it(bot):
    version, browser = end_trial(send(bot, Promotion.BY_HAND)), make.browser(bot.owner)
    form = browser.get("/bots/ace/compare/").context["form"]
    suggested = {name: form[name].value() for name in ("a", "b", "variant")}
    assert (suggested["a"], suggested["b"]) == (version.pk, bot.current_id)
    browser.post("/bots/ace/compare/", suggested | {"promote": "on"})
    decide(running(), version)
    assert playing(bot) == 3


def test_only_beating_the_version_that_plays_can_promote(bot):
    version = end_trial(send(bot, Promotion.BY_HAND))
    version.refresh_from_db()
    with pytest.raises(Refusal, match="must be compared with the version of ace that plays"):
        series.start_comparison(bot.owner, version, bot.versions.get(number=1), "crapo", True)
    decide(series.start_comparison(bot.owner, version, bot.current, "crapo"), version)
    assert playing(bot) == 2


def test_only_its_owner_keeps_a_version_as_a_candidate(bot):
    version = send(bot)
    assert make.browser(make.person()).post("/bots/ace/versions/3/keep/").status_code == 403
    end_trial(version)
    assert playing(bot) == 3
