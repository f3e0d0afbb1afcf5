"""The lists, standings, profiles and matches, each with the most queries that it may make.

The query-count test and the scale benchmark both visit them, and fill in the names.
"""

from games.russian_bank import VARIANTS

LEADERS = len(VARIANTS)  # of each default ladder

PAGES = {
    "/": 9 + LEADERS,
    "/ladders/": 6 + LEADERS,
    "/ladders/{ladder}/": 9,
    "/ladders/{ladder}/?page={middle_page}": 9,
    "/ladders/{ladder}/?page={last_page}": 9,
    "/ladders/{ladder}/?text={bot}": 10,
    "/ladders/{ladder}/seasons/1/": 5,
    "/ladders/{ladder}/entrants/{bot}/": 10,
    "/ladders/{ladder}/entrants/{busy}/": 10,
    "/bots/{bot}/": 8,
    "/bots/{busy}/": 8,
    "/people/{person}/": 5,
    "/matches/": 2,
    "/matches/?before={match}": 2,
    "/matches/?player={bot}": 3,
    "/matches/?player={busy}&before={match}": 3,
    "/matches/?player={busy}&result=lost": 3,
    "/matches/?player={busy}&opponent={bot}": 4,
    "/matches/?player={bot}&forfeit=true": 3,
    "/matches/?ladder={ladder}": 2,
    "/matches/?forfeit=true": 2,
    "/matches/?result=drawn": 2,
    "/matches/?variant=crapo": 1,
    "/matches/?status=aborted": 1,
    "/matches/{match}/": 9,
    "/play/": 3,
    "/tournaments/": 2,
    "/status/": 6,
    "/metrics": 8,
}
API = {
    "bots/": 1,
    "bots/{bot}/": 2,
    "people/{person}/": 1,
    "ladders/": 2,
    "ladders/{ladder}/entries/": 2,
    "ladders/{ladder}/standings/": 6,
    "ladders/{ladder}/seasons/1/standings/": 5,
    "ladders/{ladder}/ratings/": 2,
    "ladders/{ladder}/entries/{bot}/ratings/": 3,
    "ladders/{ladder}/entries/{busy}/ratings/": 3,
    "ladders/{ladder}/entries/{busy}/head-to-head/": 4,
    "ladders/{ladder}/entries/{busy}/figures/": 4,
    "matches/": 3,
    "matches/?bot={bot}&status=finished": 4,
    "matches/?bot={busy}&status=finished": 4,
    "matches/{match}/": 3,
    "matches/{match}/replay/": 3,
    "tournaments/": 1,
}
ROUTES = PAGES | {f"/api/v1/{route}": most for route, most in API.items()}
