"""What the site holds: a class, with its ladder, bots and games. It is all made over HTTP."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

from bots.packages import starter
from scripts.release.stored_site.visitor import Visitor, wait_for

PASSWORD = "the stored site's password"
TEACHER, STUDENTS = "teacher", ("student-1", "student-2")
LADDER = "class"
BOTS = {"python": "python-bot", "javascript": "javascript-bot"}
LOGGING_BOT = """\
import json, sys
print("Crapô ♠", file=sys.stderr)
for line in sys.stdin:
    print(json.dumps({"move": json.loads(line)["legal"][0]}), flush=True)
"""
FORMS_OF_VISITORS = ["/sign-up/", "/sign-in/", "/replay/", "/play/"]
FORMS_OF_TEACHER = [
    "/account/",
    "/account/delete/",
    "/account/password/",
    "/account/tokens/",
    "/new-ladder/",
    "/play/",
    "/submit/",
    "/submit/remote/",
    "/tournaments/new/",
    f"/ladders/{LADDER}/invited/",
    f"/ladders/{LADDER}/settings/",
]


def sign_up(url: str, name: str, token_of: Callable[[str], str]) -> Visitor:
    person = Visitor(url)
    person.send_form("/sign-up/", name=name, password=PASSWORD, email=f"{name}@example.org")
    person.token = token_of(name)
    return person


def hold_class(teacher: Visitor, students: list[Visitor]) -> None:
    """Open a ladder by invitation, enter a bot in each language, and play into a second season."""
    terms = {"variant": "crapette", "target": 30, "by_invitation": True, "has_house_bots": False}
    teacher.post("ladders/", name="Class of Crapô", slug=LADDER, **terms)
    invitation = urlsplit(teacher.get(f"ladders/{LADDER}/invitation/")["url"]).path
    for student, (language, bot) in zip(students, BOTS.items(), strict=True):
        student.send_form(invitation, real_name=f"Élève {language}", may_reset="on")
        [(filename, source)] = starter(language).items()
        student.upload("bots/", filename, source.decode(), name=bot)
        _wait_for_trial(student, bot, 1)
        student.post(f"ladders/{LADDER}/entries/", bot=bot)
    _wait_for_rated_matches(teacher, 2)
    students[0].upload(f"bots/{BOTS['python']}/versions/", "main.py", LOGGING_BOT)
    _wait_for_trial(students[0], BOTS["python"], 2)
    soon = datetime.now(UTC) + timedelta(seconds=5)
    teacher.fetch("PATCH", f"ladders/{LADDER}/", json={"season_ends_at": soon.isoformat()})
    wait_for(lambda: len(teacher.get(f"ladders/{LADDER}/seasons/")["results"]) > 1, "a new season")
    _wait_for_rated_matches(teacher, 2)


def compare_versions(owner: Visitor) -> None:
    a, b = ({"bot": BOTS["python"], "version": number} for number in (1, 2))
    route = f"comparisons/{owner.post('comparisons/', a=a, b=b, variant='crapette')['id']}/"
    wait_for(lambda: sum(map(owner.get(route).get, ["wins", "losses", "draws"])), "a comparison")
    owner.post(f"{route}stop/")


def begin_tournament(teacher: Visitor) -> int:
    """Play one round of three. The second then waits for the teacher to come to the table."""
    terms = {"variant": "crapette", "target": 30, "admits": "both", "wait_minutes": 600}
    number: int = teacher.post("tournaments/", name="Cup", format="round-robin", **terms)["id"]
    route = f"tournaments/{number}/"
    teacher.post(f"{route}entrants/", names=[TEACHER, "house:greedy", *BOTS.values()])
    teacher.post(f"{route}start/")
    [table] = wait_for(lambda: teacher.get("tables/")["results"], "the first round")
    teacher.post(f"tables/{table['id']}/resign/")
    wait_for(lambda: teacher.get("tables/")["results"], "the second round")
    return number


def begin_game(student: Visitor) -> int:
    """A rated game on the clock against the other student's bot, left on the student's turn."""
    terms = {"opponent": BOTS["javascript"], "ladder": LADDER, "clock": "slow"}
    table: int = student.post("tables/", stop_calls=False, **terms)["id"]
    for _ in range(6):
        student.play_move(table)
    wait_for(lambda: student.get(f"tables/{table}/")["choices"], "the student's turn")
    return table


def add_remote_bot(owner: Visitor) -> str:
    """Returns the bot's own token."""
    owner.post("remote/bots/", name="remote-bot")
    return str(owner.post("tokens/", name="laptop", bot="remote-bot")["token"])


def routes_to_remember(student: Visitor, tournament: int, table: int) -> list[str]:
    """What the first student can read of the site, through the API."""
    bot = BOTS["python"]
    matches = student.get("matches/?status=finished&limit=1000")["results"]
    own = student.get(f"matches/?status=finished&bot={bot}&limit=1000")["results"]
    return [
        *["account/", "bots/", "challenges/", "comparisons/", "ladders/", "tokens/"],
        *(f"bots/{bot}/versions/{number}/{part}" for number in (1, 2) for part in ("", "source/")),
        *(f"ladders/{LADDER}/{part}/" for part in ("ratings", "standings", "seasons/1/standings")),
        f"tournaments/{tournament}/results/",
        f"tables/{table}/",
        *(f"matches/{match['id']}/{part}" for match in matches for part in ("", "replay/")),
        *(
            f"matches/{match['id']}/logs/{number}/"
            for match in own
            for number, seat in enumerate(match["players"])
            if seat["name"] == bot
        ),
    ]


def _wait_for_trial(owner: Visitor, bot: str, version: int) -> None:
    route = f"bots/{bot}/versions/{version}/"
    wait_for(lambda: owner.get(route)["status"] == "ready", f"the trial of {bot}")


def _wait_for_rated_matches(visitor: Visitor, more: int) -> None:
    def rows() -> int:
        return len(visitor.get(f"ladders/{LADDER}/ratings/?limit=1000")["results"])

    goal = rows() + 2 * more
    wait_for(lambda: rows() >= goal, "rated matches")
