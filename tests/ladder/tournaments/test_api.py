import pytest

from ladder.seasons import entries
from ladder.tournaments.models import Tournament
from tests.ladder import make
from tests.ladder.tournaments import holding
from tests.ladder.tournaments.holding import bots, started, under_way

pytestmark = pytest.mark.usefixtures("worker")

ROOT = "/api/v1/tournaments/"


def test_a_tournament_from_its_announcement_to_its_results():
    olga, ada = make.person("olga"), make.person("ada")
    ladder = make.ladder("club", variant="crapo", target=50, limits={"cpu_seconds": 2})
    entries.join_ladder(ladder, make.bot("theirs"))
    ladder.entries.update(is_ranked=True)  # which makes it the first seed
    make.bot("adas", ada)
    organiser, visitor = make.api(olga), make.api()
    made = organiser.post(ROOT, {"name": "Cup", "format": "knockout", "ladder": "club"}).json()
    assert (made["variant"], made["target"], made["limits"]["cpu_seconds"]) == ("crapo", 50, 2)
    assert (made["phase"], made["is_open"], made["size"]) == ("upcoming", True, 0)

    url = f"{ROOT}{made['id']}/"
    assert organiser.patch(url, {"best_of": 3, "phase": "finished"}).json()["best_of"] == 3
    assert visitor.get(url + "standings/").json() == {"next": None, "results": []}
    assert organiser.post(url + "enter-ladder/").status_code == 204
    assert make.api(ada).post(url + "entrants/", {"names": ["adas"]}).status_code == 204
    assert organiser.post(url + "start/").status_code == 204
    tournament = holding.play_out(Tournament.objects.get())

    download = visitor.get(url + "results/")
    assert "attachment" in download["Content-Disposition"]
    results = download.json()
    assert results["tournament"] == visitor.get(url).json()
    assert results["tournament"]["winner"] == "theirs"
    assert [(line["rank"], line["name"]) for line in results["standings"]] == [
        (1, "theirs"),
        (2, "adas"),
    ]
    for part in ("standings", "pairings", "entrants"):
        assert results[part] == visitor.get(f"{url}{part}/").json()["results"]
    [final] = results["pairings"]
    assert (final["players"], final["scores"], final["winner"]) == (["theirs", "adas"], [2, 0], 0)
    assert final["matches"] == [link.match_id for link in tournament.matches.all()]
    assert visitor.get(url + "entrants/ADAS/").json() == {
        "name": "adas",
        "kind": "bot",
        "seed": 2,
        "version": 1,
        "absence": "",
    }

    follow_up = organiser.post(
        ROOT, {"name": "Again", "format": "swiss", "follows": made["id"]}
    ).json()
    assert (follow_up["size"], follow_up["variant"], follow_up["ladder"]) == (2, "crapo", "club")
    for query, count in [("phase=finished", 1), ("player=adas", 2), ("organiser=ada", 0)]:
        assert len(visitor.get(f"{ROOT}?{query}").json()["results"]) == count


def test_only_the_organiser_steps_in():
    players = bots(4)
    tournament = started("knockout", players)
    for match in under_way(tournament):
        holding.break_down(match)
    url, organiser = f"{ROOT}{tournament.pk}/", make.api(tournament.organiser)
    steps = [
        ("post", "pairings/1/1/replay/"),
        ("post", "pairings/1/2/let-stand/"),
        ("delete", f"entrants/{players[0].name}/"),
        ("post", "cancel/"),
    ]
    stranger = make.api(make.person())
    for method, path in [*steps, ("patch", ""), ("post", "start/"), ("post", "enter-ladder/")]:
        assert getattr(make.api(), method)(url + path).status_code == 401
        assert getattr(stranger, method)(url + path).status_code == 403
    assert len(stranger.get(url + "pairings/?stage=held").json()["results"]) == 2
    for method, path in steps:
        assert getattr(organiser, method)(url + path).status_code == 204
    decided = stranger.get(url + "pairings/?round=1").json()["results"]
    assert [pairing["decided_by"] for pairing in decided] == ["walkover", "seed"]
    assert organiser.post(url + "cancel/").json()["code"] == "over"


@pytest.mark.parametrize(
    "wrong",
    [
        {"format": "ladder"},
        {"name": "x" * 81},
        {"name": "nul\0"},
        {"best_of": 2},
        {"swiss_rounds": 31},
        {"target": 0},
        {"wait_minutes": 0},
        {"ladder": "nowhere"},
        {"ladder": "nul\0"},
        {"follows": 10**30},
        {"starts_at": "9999-12-31T23:59:59Z"},
        {"opens_at": "0001-01-01T00:00:00Z"},
    ],
    ids=str,
)
def test_bad_settings_are_refused(wrong):
    answer = make.api(make.person()).post(ROOT, {"name": "Cup", "format": "swiss"} | wrong)
    assert (answer.status_code, answer.json()["code"]) == (400, "invalid")
    assert not Tournament.objects.exists()
