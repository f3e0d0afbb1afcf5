"""Challenges, the lobby, rated matches, and games that follow from others."""

from datetime import timedelta

import pytest
from django.utils import timezone

from bots.verify import verify
from ladder.matches import records
from ladder.play import actions, challenges, guests, rematches, setups
from ladder.play.models import Challenge, Table
from ladder.play.setups import Setup
from ladder.refusals import Refusal
from ladder.tasks.matches import settle_match
from tests.ladder import make
from tests.ladder.play import table_helpers
from tests.ladder.play.table_helpers import fresh, moves, play, state, table_for, two_people

CASUAL = Setup(variant="crapette")


@pytest.fixture
def ada():
    return make.person("ada")


@pytest.fixture
def bob():
    return make.person("bob")


def test_a_link_is_good_for_the_first_to_accept(ada, bob):
    challenge = challenges.create_challenge(ada, CASUAL)
    late = Challenge.objects.get()
    with pytest.raises(Refusal, match="your own"):
        challenges.accept_challenge(challenge, ada)
    challenges.accept_challenge(challenge, bob)
    with pytest.raises(Refusal, match="is accepted"):
        challenges.accept_challenge(late, make.person())
    assert Table.objects.count() == 1


def test_a_named_challenge_is_for_that_player_alone_and_lapses(ada, bob):
    challenge = challenges.create_challenge(ada, CASUAL, bob)
    with pytest.raises(Refusal, match="is for bob"):
        challenges.accept_challenge(challenge, make.person())
    Challenge.objects.update(expires_at=timezone.now())
    with pytest.raises(Refusal, match="is expired"):
        challenges.accept_challenge(challenge, bob)


def test_the_lobby_pairs_those_who_want_the_same_game(ada, bob):
    waiting = challenges.seek_in_lobby(ada, CASUAL)
    assert challenges.seek_in_lobby(ada, CASUAL) == waiting
    assert challenges.seek_in_lobby(bob, Setup(variant="crapo")).table is None
    table = fresh(challenges.seek_in_lobby(bob, CASUAL).table)
    assert {seat.player.name for seat in table.seats} == {"ada", "bob"}


def test_only_its_challenger_keeps_an_offer_in_the_lobby(ada, bob):
    challenges.seek_in_lobby(ada, CASUAL)
    nearly_over = timezone.now() + timedelta(seconds=90)
    Challenge.objects.update(expires_at=nearly_over)
    challenges.renew_lobby_offer(Challenge.objects.get(), bob)
    assert Challenge.objects.get().expires_at == nearly_over
    challenges.renew_lobby_offer(Challenge.objects.get(), ada)
    assert Challenge.objects.get().expires_at > nearly_over


def test_a_rated_match_takes_its_ladders_terms_and_moves_the_ratings(ada, bob):
    ladder = make.ladder(variant="crapo", target=150)
    setup = setups.rated(ladder, stop_calls=False, clock="quick")
    table = challenges.accept_challenge(challenges.create_challenge(ada, setup, bob), bob).table
    assert (table.match.variant, table.match.target) == ("crapo", 150)
    actions.resign(table, bob)
    settle_match(table.pk)
    assert dict(ladder.entries.values_list("player__name", "rating")) == {"ada": 1626, "bob": 1374}


def test_guests_and_ones_own_bots_are_never_rated(ada):
    ladder, guest = make.ladder(), guests.create_guest("192.0.2.1")
    setup = setups.rated(ladder, stop_calls=False, clock="quick")
    with pytest.raises(Refusal, match="Sign in"):
        challenges.create_challenge(guest, setup)
    with pytest.raises(Refusal, match="Sign in"):
        challenges.accept_challenge(challenges.create_challenge(ada, setup), guest)
    with pytest.raises(Refusal, match="one owner"):
        challenges.create_challenge(ada, setup, make.bot(owner=ada, on=ladder))
    assert not Table.objects.exists()


@pytest.mark.parametrize(
    ("limit", "sentence"),
    [
        ("ARENA_GUEST_GAMES_PER_DAY", "1 new games for a guest a day. Try again"),
        ("ARENA_OPEN_TABLES", "1 games under way"),
    ],
)
def test_a_guests_games_are_limited(settings, limit, sentence):
    setattr(settings, limit, 1)
    guest, bot = guests.create_guest("192.0.2.1"), make.bot()
    challenges.create_challenge(guest, CASUAL, bot)
    with pytest.raises(Refusal, match=sentence):
        challenges.create_challenge(guest, CASUAL, bot)


def test_guests_from_one_address_and_open_challenges_are_limited(settings):
    settings.ARENA_GUESTS_PER_ADDRESS = settings.ARENA_OPEN_CHALLENGES = 1
    guest = guests.create_guest("192.0.2.1")
    assert guests.create_guest("192.0.2.2").is_nameless
    with pytest.raises(Refusal, match="guests from one address"):
        guests.create_guest("192.0.2.1")
    challenges.create_challenge(guest, CASUAL)
    with pytest.raises(Refusal, match="challenges waiting"):
        challenges.create_challenge(guest, CASUAL)


def test_a_rematch_is_agreed_by_both_and_has_new_cards_and_the_seats_changed():
    table, ada, bob = two_people()
    with pytest.raises(Refusal, match="finished game"):
        rematches.offer_rematch(table, ada)
    actions.resign(table, ada)
    offer = rematches.offer_rematch(table, ada)
    assert rematches.offer_rematch(table, ada) == offer
    assert state(table, bob)["rematch"] == {"challenge": offer.code, "offered_by": 0, "table": None}
    rematch = fresh(rematches.offer_rematch(table, bob).table)
    assert (
        state(table, ada)["rematch"]["table"]
        == rematch.pk
        == rematches.offer_rematch(table, bob).table_id
    )
    assert [seat.player.name for seat in rematch.seats] == ["bob", "ada"]
    assert rematch.match.seed != table.match.seed


def test_switching_the_variant_ends_the_old_game(ada):
    untouched, begun = table_for(ada, make.bot()), table_for(ada, make.bot())
    play(begun, ada, "draw")
    for table, reason in ((untouched, "aborted"), (begun, "resigned")):
        new = rematches.switch_variant(table, ada, "russian-bank").table.match
        assert (new.variant, new.stop_calls) == ("russian-bank", True)
        assert fresh(table).match.reason == reason


def test_playing_on_needs_a_finished_match_and_cannot_go_back_into_it(prepared):
    table, ada, bob = two_people()
    play(table, ada, "H8-H6", "H4-OR")
    with pytest.raises(Refusal, match="once it has ended"):
        rematches.play_on(fresh(table).match, 1, bob)
    actions.resign(table, bob)
    with pytest.raises(Refusal, match="nothing left to play"):
        rematches.play_on(fresh(table).match, 3, bob)
    played_on = rematches.play_on(fresh(table).match, 1, bob).table
    assert (moves(played_on), state(played_on, bob)["seat"]) == (["H8-H6"], 0)
    assert state(played_on, bob)["may"] == ["hint", "abort", "resign"]
    actions.resign(played_on, bob)
    verify(records.full_record(fresh(played_on).match))
    assert fresh(rematches.offer_rematch(played_on, bob).table).match.seed != "d654"


def test_a_seat_that_made_a_fault_is_played_on_by_a_friend(prepared):
    table, ada, bob = two_people("s5", variant="russian-bank", stop_calls=True)
    play(table, ada, "draw", "discard")
    actions.resign(table, ada)
    assert rematches.play_on(fresh(table).match, 1, ada).opponent_id == table_helpers.house().pk
    for_a_friend = rematches.play_on(fresh(table).match, 2, bob)
    assert moves(challenges.accept_challenge(for_a_friend, ada).table) == ["draw", "discard"]
