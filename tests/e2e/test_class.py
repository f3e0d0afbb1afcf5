"""A teacher runs a class from the invitation to the marks, with the forms' defaults."""

import csv
import zipfile

import pytest
from playwright.sync_api import expect

from tests.e2e.browsing import LAPTOP, PASSWORD, PHONE, follow, press
from tests.e2e.entrants import FIRST_LEGAL, pause_ladders
from tests.e2e.site import ONE_WORKER, QuickSite

REAL_NAMES = {"ada": "Ada Byron", "ben": "Benoît Roy", "cyd": "Cyd Ito", "dee": "Dee Ng"}
BROKEN = "raise SystemExit('not written yet')\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with QuickSite(folder, options=ONE_WORKER, ARENA_EAGER_MATCHES="0") as site:
        pause_ladders(site)  # the site's own, which would only keep the worker busy
        yield site
    assert "Traceback" not in site.log, site.log


def download(page, link):
    with page.expect_download() as downloading:
        follow(page, link)
    return downloading.value.path()


def by_account(sheet):
    return {row["account"]: row for row in csv.DictReader(sheet.decode("utf-8-sig").splitlines())}


def accept(student, name):
    page = student.page
    expect(page.get_by_text("teacher can download the source of your bots")).to_be_visible()
    page.get_by_label("Real name").fill(REAL_NAMES[name])
    page.get_by_label("Name to sign in with").fill(name)
    page.get_by_label("Password").first.fill(PASSWORD)
    press(page, "Sign up and accept")
    expect(page.get_by_text("You are in.")).to_be_visible()
    return page


def send_bot(page, link, name, source=None):
    """With no source, it is the editor's example."""
    follow(page, link)
    page.wait_for_url("**/submit/**")
    form = page.locator("#submit-form")
    form.get_by_label("Name").fill(name)
    if source:
        file = {"name": "bot.py", "mimeType": "text/x-python", "buffer": source.encode()}
        form.locator("[type=file]").set_input_files(file)
    form.locator("#submit").click()
    page.wait_for_url(f"**/bots/{name}/")


def test_a_class_goes_from_the_invitation_to_the_marks(visit):
    teacher = visit()
    page = teacher.page
    teacher.sign_up("teacher")
    follow(page, "Ladders")
    follow(page, "Create a ladder")
    page.get_by_label("Name", exact=True).fill("CS 101")
    press(page, "Create it")
    invitation = page.locator("#link").inner_text()

    ada, ben, cyd, dee = (
        accept(visit(invitation, viewport=PHONE if name == "cyd" else LAPTOP), name)
        for name in REAL_NAMES
    )
    expect(cyd.get_by_role("link", name="Send a bot")).to_be_in_viewport()
    send_bot(ada, "Send a bot", "adas-bot")
    send_bot(ben, "Write a bot", "bens-bot", FIRST_LEGAL)  # not from the ladder's page
    send_bot(cyd, "Send a bot", "cyds-bot", BROKEN)
    expect(cyd.get_by_text("Version 1 failed its trial.")).to_be_visible()
    for author in (ada, ben):
        expect(author.get_by_text("playing", exact=True)).to_be_visible()
        author.close()
    cyd.close()

    follow(page, "CS 101")
    follow(page, "People")
    expect(page.locator("tbody tr")).to_contain_text(list(REAL_NAMES.values()))
    statuses = ["ready", "ready", "failed its trial", "no bot"]
    expect(page.locator("td.good, td.bad")).to_have_text(statuses)
    teacher.check_page()

    follow(page, "CS 101")
    follow(page, "Hold a tournament")
    page.get_by_label("Name", exact=True).fill("Exam")
    press(page, "Create it")
    press(page, "Enter them all")
    line_up = page.locator("#entrants tbody tr")
    expect(line_up).to_contain_text(["adas-bot version 1", "bens-bot version 1"])
    expect(line_up).to_have_count(2)
    expect(page.locator("#left-out li")).to_contain_text(["cyds-bot: failed its trial", "no bot"])
    teacher.check_page()
    dee.reload()
    expect(dee.get_by_text("Exam starts when teacher says so.")).to_be_in_viewport()
    press(page, "Start now")
    ranks = {"adas-bot": "12", "bens-bot": "21"}[page.locator(".champion a").inner_text()]

    page.goto("/ladders/cs-101/people/")
    marks = by_account(download(page, "Download the marks sheet").read_bytes())
    columns = ("real_name", "bot", "status", "Exam: entrant", "Exam: rank")
    assert {name: [row[column] for column in columns] for name, row in marks.items()} == {
        "ada": ["Ada Byron", "adas-bot", "ready", "adas-bot v1", ranks[0]],
        "ben": ["Benoît Roy", "bens-bot", "ready", "bens-bot v1", ranks[1]],
        "cyd": ["Cyd Ito", "cyds-bot", "failed its trial", "", ""],
        "dee": ["Dee Ng", "", "no bot", "", ""],
    }
    with zipfile.ZipFile(download(page, "Download the source")) as source:
        assert by_account(source.read("contents.csv")).keys() == REAL_NAMES.keys()
        assert source.read("ben/bens-bot-v1/bot.py").decode() == FIRST_LEGAL
        assert source.read("cyd/cyds-bot-v1/bot.py").decode() == BROKEN
        assert any(name.startswith("ada/adas-bot-v1/") for name in source.namelist())
