"""Short ways to run a class."""

import csv
import io

from bots.trial import Verdict
from ladder.seasons import entries
from ladder.submissions import trials, uploads
from ladder.tournaments import entering
from tests.ladder import make
from tests.ladder.tournaments import holding


def pupil(ladder, name, **told):
    account = make.person(name)
    make.browser(account).post(ladder.get_invitation_url(), told)
    return account


def unready_bot(ladder, owner):
    bot = uploads.create_bot(owner, f"{owner}-bot", make.package())
    entries.join_ladder(ladder, bot)
    return bot.versions.get()


def fail(version):
    trials.store_verdict(version, Verdict(passed=False))


def marks(ladder):
    sheet = make.browser(ladder.owner).get(f"/ladders/{ladder.slug}/marks.csv").content
    return {row["account"]: row for row in csv.DictReader(io.StringIO(sheet.decode("utf-8-sig")))}


def announced(ladder, **fields):
    """The owner's tournament, with "Enter them all" pressed."""
    fields = {"organiser": ladder.owner, "ladder": ladder, "one_each": True} | fields
    tournament = holding.announced(**fields)
    enter_them_all(tournament)
    return tournament


def enter_them_all(tournament):
    """Return the names of all who are now in."""
    entering.enter_ladder(tournament, tournament.organiser, house_bots=False)
    return {entrant.player.name for entrant in tournament.entrants.present()}
