import pytest

from ladder.matches import finishing
from ladder.matches.creation import create_match
from ladder.ratings import challenges
from ladder.ratings.explanation import explain_rating
from ladder.refusals import Refusal, TryLater
from ladder.submissions.models import Bot
from tests.ladder import make


def challenge(ladder, bot, opponent, rated=True):
    return challenges.challenge_bot(bot.owner, ladder, bot, opponent, rated=rated)


def test_one_owners_entrants_are_never_rated_against_each_other(ladder, ant):
    sibling = make.bot(owner=ant.owner, on=ladder)
    for other in (sibling, ant.owner, ant):
        with pytest.raises(Refusal, match="one owner"):
            challenges.check_can_be_rated(ladder, ant, other)
    friendly = make.end(challenge(ladder, ant, sibling, rated=False))
    assert explain_rating(friendly).unrated_because == "It was a friendly challenge."
    assert not ladder.ledger.exists()


def test_house_bots_are_exempt(ladder, prepared):
    first, second = Bot.objects.filter(owner=None)[:2]
    match = create_match(ladder.terms, first.current, second.current)
    challenges.make_rated(ladder, match)
    assert len(explain_rating(make.end(match)).rows) == 2


def test_the_daily_limit_counts_both_directions_and_what_is_still_queued(
    ladder, ant, bee, settings
):
    settings.ARENA_RATED_CHALLENGES_PER_PAIR = 2
    make.end(challenge(ladder, ant, bee))
    queued = challenge(ladder, bee, ant)
    with pytest.raises(TryLater, match="Try again in"):
        challenge(ladder, ant, bee)
    assert challenge(ladder, ant, bee, rated=False)
    assert challenge(ladder, ant, make.bot(on=ladder))
    finishing.abort_match(queued)
    assert challenge(ladder, ant, bee)


def test_friendlies_are_limited_too(ladder, ant, bee, settings):
    settings.ARENA_CHALLENGES_PER_DAY = 1
    challenge(ladder, ant, bee, rated=False)
    with pytest.raises(TryLater):
        challenge(ladder, ant, bee, rated=False)


def test_a_challenger_alternates_seats(ladder, ant, bee):
    seats = [challenge(ladder, ant, bee).seats.get(player=ant).number for _ in range(4)]
    assert seats == [0, 1, 0, 1]


def test_a_person_is_entered_by_playing_and_a_bot_must_be_already(ladder, ant):
    ada = make.person()
    challenges.make_rated(ladder, create_match(ladder.terms, ada, ant.current))
    assert ladder.entries.filter(player=ada).exists()
    with pytest.raises(Refusal, match="isn't on club"):
        challenges.check_can_be_rated(ladder, ada, make.bot())


def test_a_friendly_keeps_the_ladders_door_and_cannot_fill_the_queue(ladder, ant, bee):
    closed = make.ladder(owner=make.person(), by_invitation=True)
    with pytest.raises(Refusal, match="by invitation"):
        challenge(closed, ant, bee, rated=False)
    queued = [challenge(ladder, ant, bee, rated=False) for _ in range(challenges.MAX_UNFINISHED)]
    with pytest.raises(Refusal, match="under way"):
        challenge(ladder, ant, bee, rated=False)
    make.end(queued[0])
    assert challenge(ladder, ant, bee, rated=False)
