import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from bots.packages import RUNTIMES
from ladder.matches import records
from ladder.matches.creation import Terms, create_match, queue_match
from ladder.matches.match_jobs import MatchRunner
from ladder.seasons import entries
from ladder.seasons.models import Ladder
from ladder.submissions import lifecycle, remote
from ladder.submissions.models import Bot
from ladder.submissions.trials import TrialRunner
from tests.bots.hosting import source
from tests.ladder import make

MARKUP = "<script>alert(1)</script>"


@pytest.fixture
def bot():
    return make.bot("mine", source=make.FIRST_LEGAL + "# the secret recipe\n")


@pytest.fixture
def owner(bot):
    return make.browser(bot.owner)


def test_pasting_a_bot_enters_it_on_the_chosen_ladders(prepared):
    crapo = Ladder.objects.get(slug="crapo")
    form = {"name": "pasted", "language": "javascript", "code": "1\r\n", "ladders": [crapo.pk]}
    page = make.browser(make.person()).post("/submit/", form, follow=True).text
    assert "waiting for its trial" in page
    bot = Bot.objects.get(name="pasted")
    assert (bot.newest.language, bot.entries.get().ladder) == ("javascript", crapo)


def test_an_uploaded_file_wins_over_the_box(bot, owner):
    form = {"code": "print()", "file": SimpleUploadedFile("BOT.C", b"int main() {}")}
    owner.post("/bots/mine/upload/", form)
    assert bot.newest.language == "c"


@pytest.mark.parametrize(
    ("form", "complaint"),
    [({"name": "mine"}, "already have a bot"), ({"code": " "}, "Choose a file")],
)
def test_a_refused_bot_keeps_what_was_typed(owner, form, complaint):
    form = {"name": "other", "code": "# an hour of work"} | form
    page = owner.post("/submit/", form).text
    assert complaint in page
    assert f"{form['code']}</textarea>" in page
    assert Bot.objects.count() == 1


@pytest.mark.parametrize("language", RUNTIMES)
def test_each_language_has_a_starter_for_the_box(language):
    assert "legal" in make.browser().get(f"/submit/starters/{language}/").text


def test_a_failed_trial_is_explained_to_the_owner_alone_as_text(bot, owner):
    owner.post("/bots/mine/upload/", {"code": f"raise ValueError('{MARKUP}')"})
    TrialRunner().run(bot.newest.pk)
    page = owner.get("/bots/mine/").text
    assert "ValueError: &lt;script&gt;" in page
    assert MARKUP not in page
    assert "Version 1 plays on" in page
    assert "ValueError" not in make.browser().get("/bots/mine/").text


def test_a_failed_trial_links_to_the_manual_and_to_its_code_in_the_editor(bot, owner):
    owner.post("/bots/mine/upload/", {"code": "mistake("})
    TrialRunner().run(bot.newest.pk)
    for url in ("/bots/mine/", "/bots/mine/versions/2/"):
        page = owner.get(url).text
        assert 'href="/docs/packages/#the-trial"' in page
        assert 'href="/bots/mine/upload/?from=2"' in page


def test_the_commands_beside_the_editor_put_the_bot_on_the_ladder_in_question(owner):
    ladder = make.ladder()
    page = owner.get(f"/submit/?ladder={ladder.slug}").text
    assert f"crapette submit mybot --ladder {ladder.slug}<" in page


def test_source_and_logs_are_private_until_published(owner, bot):
    make.version(bot, "print('the secret recipe')")
    match = queue_match(Terms("crapo"), bot.current, make.bot().current)
    MatchRunner().run(match.pk)
    urls = ["/bots/mine/versions/1/", f"/matches/{match.pk}/", f"/matches/{match.pk}/logs/0/"]

    def reads(browser):
        download = browser.get("/bots/mine/versions/1/source/")
        shown = ["secret recipe" in browser.get(url).text for url in urls]
        return {download.status_code == 200, *shown}

    assert reads(owner) == {True}
    assert reads(make.browser()) == reads(make.browser(make.person())) == {False}
    owner.post("/bots/mine/settings/", {"source_is_public": "on", "description": MARKUP})
    assert reads(make.browser()) == {True}
    assert MARKUP not in make.browser().get("/bots/mine/").text


def test_a_version_downloads_as_it_was_uploaded(owner):
    download = owner.get("/bots/mine/versions/1/source/")
    assert "mine-v1.zip" in download["Content-Disposition"]
    assert zipfile.ZipFile(io.BytesIO(download.getvalue())).read("bot.py").endswith(b"recipe\n")


def test_only_the_owner_rolls_back_pauses_and_retires(bot, owner):
    make.version(bot)
    actions = [("/bots/mine/versions/1/play/", {}), ("/bots/mine/state/", {"state": "retired"})]
    stranger = make.browser(make.person())
    assert [stranger.post(*action).status_code for action in actions] == [403, 403]
    assert [owner.post(*action).status_code for action in actions] == [302, 302]
    bot.refresh_from_db()
    assert (bot.current.number, bot.state) == (1, "retired")


def test_a_refused_button_leads_back_to_its_page_with_the_reason(owner):
    back = {"Referer": "http://testserver/bots/mine/"}
    response = owner.post("/bots/mine/state/", {"state": "benched"}, headers=back, follow=True)
    assert "A bot can be made active, paused, retired." in response.text


def test_a_benched_bots_page_says_why(bot):
    lifecycle.bench_bot(bot.current, "It forfeited 5 matches running.")
    page = make.browser().get("/bots/mine/").text
    assert "It forfeited 5 matches running." in page
    assert '?player=mine&amp;result=lost&amp;forfeit=true">See its forfeits' in page


def test_the_runtimes_page_lists_what_the_workers_have():
    make.worker(runtimes={"rust": "rustc 1.80.0"})
    page = make.browser().get("/runtimes/").text
    assert "rustc 1.80.0" in page
    assert "Java" not in page


def test_comparing_and_challenging_from_the_pages(prepared, bot, owner):
    old, new = bot.current, make.version(bot)
    assert f'value="{old.pk}" selected' in owner.get("/bots/mine/compare/").text
    form = {"a": new.pk, "b": old.pk, "variant": "crapo"}
    assert "mine v2 against mine v1" in owner.post("/bots/mine/compare/", form, follow=True).text
    form = {"challenger": bot.pk, "ladder": Ladder.objects.first().pk}
    assert "friendly" in owner.post("/bots/house:greedy/challenge/", form, follow=True).text


def test_a_forfeit_is_placed_for_all_and_explained_to_the_owner(bot, owner):
    bug = f"if request['decision'] == 3: raise ValueError('{MARKUP}')"
    match = queue_match(Terms("crapo"), make.bot().current, make.version(bot, source(bug)))
    MatchRunner().run(match.pk)

    def notice(browser):
        page = browser.get(match.get_absolute_url()).text
        return page.partition('aria-label="The forfeit"')[2].partition("</section>")[0]

    own, public = notice(owner), notice(make.browser())
    moves = len(records.full_record(match).rounds[0].moves)
    assert f'?round=1&amp;move={moves}">decision 3, in round 1' in public
    assert "ValueError" not in public
    assert "ValueError: &lt;script&gt;" in own
    assert f"/matches/{match.pk}/ PATH_TO_THE_BOT --seat 1" in own


def test_a_remote_bot_is_marked_wherever_its_match_is_shown(bot):
    afar = remote.create_remote_bot(make.person(), "afar")
    match = make.end(create_match(Terms("crapo"), afar, bot.current))
    for url in ("/matches/", "/bots/mine/", match.get_absolute_url()):
        page = make.browser().get(url).text
        assert 'afar</a> <span class="badge">remote' in page
        assert 'mine</a> <span class="badge">remote' not in page


def test_a_comparisons_matches_tell_its_versions_apart(bot, owner):
    form = {"b": bot.current.pk, "a": make.version(bot).pk, "variant": "crapo"}
    page = owner.post("/bots/mine/compare/", form, follow=True).text
    assert all(f'mine</a> <span class="badge">v{number}' in page for number in (1, 2))


def test_a_new_bot_is_offered_the_ladders_that_invited_its_author():
    student, course = make.person(), make.ladder(owner=make.person())
    course.invited.add(student)
    form = make.browser(student).get("/submit/").context["form"]
    assert str(course.pk) in [
        str(box.data["value"]) for box in form["ladders"] if box.data["selected"]
    ]


def test_a_ladder_that_its_author_joined_in_person_is_ticked_too():
    club, member = make.ladder("club", owner=make.person()), make.person()
    entries.join_ladder(club, member)
    form = make.browser(member).get("/submit/").context["form"]
    assert str(club.pk) in [
        str(box.data["value"]) for box in form["ladders"] if box.data["selected"]
    ]


def test_a_new_bot_is_offered_a_name_only_if_it_is_free():
    def offered(author):
        return make.browser(author).get("/submit/").context["form"]["name"].value()

    ada = make.person("ada")
    assert offered(ada) == "ada-bot"
    make.bot("ada-bot", ada)
    assert offered(ada) == "ada-bot2"
    make.bot("ADA-bot2")
    assert offered(ada) == ""
    assert offered(make.person("a" * 40)) == "a" * 36 + "-bot"
