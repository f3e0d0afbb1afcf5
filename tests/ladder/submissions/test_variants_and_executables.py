"""Where a version may play, if it names its variants or is an executable."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from bots.trial import Verdict
from ladder.accounts.models import Account
from ladder.comparisons import candidates, series
from ladder.comparisons.models import Comparison
from ladder.matches.models import Match
from ladder.pairing.scheduling import pair_entrants
from ladder.play.challenges import create_challenge
from ladder.play.setups import Setup
from ladder.ratings.challenges import challenge_bot
from ladder.refusals import Refusal
from ladder.seasons.entries import join_ladder
from ladder.seasons.representatives import find_contenders
from ladder.submissions import lifecycle, trials, uploads
from ladder.submissions.models import Bot, Promotion, Version
from ladder.submissions.programs import program_of
from ladder.tournaments import entering, organising
from tests.bots.hosting import package
from tests.bots.packages.archiving import elf
from tests.ladder import make
from tests.ladder.tournaments import holding


def with_manifest(text, code=make.FIRST_LEGAL):
    return package({"main.py": code, "bot.toml": text})


CRAPO, EXECUTABLE = with_manifest('variants = ["crapo"]'), package({"bot": elf()})
UNSUITED = pytest.mark.parametrize(
    ("files", "reason"), [(CRAPO, "play Crapette"), (EXECUTABLE, "is an executable")]
)


def give(bot, files, promotion=Promotion.AFTER_TRIAL):
    version = uploads.add_version(bot, uploads.Upload.of(files), promotion)
    trials.store_verdict(version, Verdict(passed=True))
    return Bot.objects.get(pk=bot.pk)


def as_file(files):
    return SimpleUploadedFile("bot.zip", files.to_zip())


@UNSUITED
def test_it_cannot_join_until_a_suitable_version_is_on_its_way(files, reason):
    ladder, bot = make.ladder(requires_source=True), give(make.bot(), files)
    with pytest.raises(Refusal, match=reason):
        join_ladder(ladder, bot)
    uploads.add_version(bot, make.package())
    assert not join_ladder(ladder, bot).has_left


@UNSUITED
def test_a_new_version_that_does_not_suit_gets_no_matches_until_a_roll_back(files, reason):
    ladder = make.ladder(has_house_bots=False, requires_source=True)
    rival, bot = make.bot(on=ladder), give(make.bot(on=ladder), files)
    make.worker("python", EXECUTABLE.language)
    pair_entrants()
    with pytest.raises(Refusal, match=reason):
        challenge_bot(rival.owner, ladder, rival, bot, rated=True)
    assert not Match.objects.exists()
    assert reason in make.browser().get(bot.get_absolute_url()).text
    contenders = find_contenders(ladder, Account.objects.all(), ladder.admits)
    assert contenders[bot.owner_id][0].status == "doesn't suit the ladder"
    lifecycle.roll_back(bot.versions.get(number=1))
    pair_entrants()
    assert Match.objects.exists()


@UNSUITED
def test_a_tournament_refuses_it_and_starts_without_it(files, reason):
    bots = holding.bots(3)
    tournament = holding.entered("swiss", bots, variant="crapette")
    tournament.ladder.requires_source = True
    tournament.ladder.save()
    late = give(make.bot(), files)
    with pytest.raises(Refusal, match=reason):
        entering.enter(tournament, [late.name], late.owner)
    give(bots[0], files)
    organising.start_now(tournament)
    seeded = tournament.entrants.exclude(seed=None).values_list("player", flat=True)
    assert set(seeded) == {bots[1].pk, bots[2].pk}


def test_nobody_can_ask_it_for_another_variant():
    bot, rival = give(make.bot(), CRAPO), make.bot()
    for ask in (
        lambda: create_challenge(make.person(), Setup(variant="crapette"), bot),
        lambda: challenge_bot(rival.owner, make.ladder(), rival, bot, rated=False),
        lambda: series.start_comparison(bot.owner, *bot.versions.all(), "crapette"),
    ):
        with pytest.raises(Refusal, match="names only Portuguese Crapô"):
            ask()
    assert not Match.objects.exists()
    assert create_challenge(make.person(), Setup(variant="crapo"), bot).table


def test_a_candidate_is_compared_in_a_variant_that_both_versions_play():
    give(make.bot(on=make.ladder()), CRAPO, Promotion.IF_STRONGER)
    apart = give(make.bot(), with_manifest('variants = ["crapette"]'))
    give(apart, CRAPO, Promotion.IF_STRONGER)
    candidates.start_due_comparisons()
    assert Comparison.objects.get().variant == "crapo"
    assert "no variant in common" in candidates.waiting_candidates(apart)[0].obstacle


def test_the_form_joins_only_the_ladders_that_suit():
    crapo, other = make.ladder(variant="crapo"), make.ladder("other")
    form = {"name": "only", "file": as_file(CRAPO), "ladders": [crapo.pk, other.pk]}
    page = make.browser(make.person()).post("/submit/", form, follow=True)
    assert "joined other" in page.text
    assert [entry.ladder for entry in Bot.objects.get(name="only").entries.all()] == [crapo]


def test_an_owner_insists_on_source_by_the_api_or_the_form():
    owner = make.person()
    terms = {"name": "Class", "variant": "crapo", "requires_source": True}
    assert make.api(owner).post("/api/v1/ladders/", terms).json()["requires_source"] is True
    assert "must come as source" in make.browser().get("/ladders/class/").text
    settings = make.browser(owner).get("/ladders/class/settings/")
    assert settings.context["form"]["requires_source"].value() is True


def test_an_executable_has_its_pages_and_needs_the_workers_processor():
    bot = give(make.bot(), EXECUTABLE)
    browser = make.browser(bot.owner)
    make.worker("python", "executable_arm64")
    assert "no source to show" in browser.get(bot.current.get_absolute_url()).text
    assert browser.get(f"/bots/{bot.name}/upload/").status_code == 200
    assert "ARM64 executable" in browser.get("/runtimes/").text
    with pytest.raises(Refusal, match=r"processors are ARM64.*GOARCH=arm64"):
        uploads.read_uploaded_file(as_file(EXECUTABLE))


def test_an_upload_plays_with_its_bot_toml_and_only_its_owner_sees_the_warnings():
    code = f"import os\nprint('depth', os.environ['DEPTH'])\n{make.FIRST_LEGAL}"
    files = with_manifest('variants = ["crapo"]\nexlude = []\n[settings]\nDEPTH = 3', code)
    bot = make.bot()
    version = uploads.add_version(bot, uploads.Upload.of(files))
    trials.TrialRunner().run(version.pk)
    route = f"/api/v1/bots/{bot.name}/versions/2/"
    own = make.api(bot.owner).get(route).json()
    assert (own["status"], own["variants"]) == ("ready", ["crapo"])
    assert "depth 3" in own["log"]
    assert program_of(version).settings == {"DEPTH": "3"}
    assert "Did you mean 'exclude'?" in own["warnings"][0]
    assert "exlude" in make.browser(bot.owner).get(bot.get_absolute_url()).text
    for public in (route, bot.get_absolute_url()):
        assert "exlude" not in make.browser().get(public).text


def test_a_version_that_failed_under_an_earlier_release_is_read_afresh():
    files = package({"bot.py": "RANKS = 13", "index.js": "process.stdin.resume()"})
    bot = give(make.bot(), files, Promotion.BY_HAND)
    old = {"status": "failed", "entry": "", "language": "python", "queue": "trial-python"}
    bot.versions.filter(number=2).update(**old)
    uploads.add_version(bot, uploads.Upload.of(files))
    now = Version.objects.values_list(*old).get(bot=bot, number=2)
    assert now == ("checking", "index.js", "javascript", "trial-javascript")
