import pytest

from ladder.refusals import Refusal
from ladder.submissions.models import Bot
from ladder.tournaments import entering, organising
from tests.ladder import make
from tests.ladder.tournaments import holding

pytestmark = pytest.mark.usefixtures("worker")


def field(tournament):
    return {entrant.player.name for entrant in tournament.entrants.present()}


def test_nobody_gets_a_second_entrant_by_any_door():
    first, second = holding.bots(2)
    tournament, owner = holding.announced(one_each=True), first.owner
    entering.enter(tournament, [first.name], owner)
    for name, asked_by in [(second, owner), (owner, owner), (second, tournament.organiser)]:
        with pytest.raises(Refusal, match="Take one of them out"):
            entering.enter(tournament, [str(name)], asked_by)
    entering.leave(tournament, first.name, owner)
    entering.enter(tournament, [second.name], owner)
    assert field(tournament) == {second.name}
    with pytest.raises(Refusal, match="Take one of them out"):
        organising.update_tournament(holding.entered("swiss", [first, second]), {"one_each": True})


def test_a_ladder_gives_each_persons_best_unless_they_have_chosen(prepared):
    ladder, ada, ben = make.ladder(), make.person(), make.person()
    for name, owner, rating in [("a1", ada, 1), ("a2", ada, 2), ("b1", ben, 1), ("b2", ben, 2)]:
        ladder.entries.create(player=make.bot(name, owner), rating=rating, is_ranked=True)
    tournament = holding.announced(ladder=ladder, one_each=True)
    entering.enter(tournament, ["b1"], ben)
    entering.enter_ladder(tournament, tournament.organiser, house_bots=True)
    assert field(tournament) == {"a2", "b1", *(bot.name for bot in Bot.objects.filter(owner=None))}


def test_a_place_in_a_sequel_passes_over_a_second_bot():
    players = [*holding.bots(2), make.bot(), make.bot()]
    earlier = holding.play_out(holding.started("round-robin", players))
    follow_up = holding.announced("knockout", qualifiers=2, follows=earlier, one_each=True)
    assert field(follow_up) == {players[0].name, players[2].name}


def test_it_is_the_default_for_a_ladder_by_invitation():
    teacher = make.person()
    for by_invitation in (True, False):
        ladder = make.ladder(owner=teacher, by_invitation=by_invitation)
        page = make.browser(teacher).get(f"/tournaments/new/?ladder={ladder.slug}")
        assert page.context["form"]["one_each"].value() is by_invitation
