import pytest

from tests.ladder import make


@pytest.fixture
def ladder():
    return make.ladder("club", season_days=30)


@pytest.fixture
def ant(ladder):
    return make.bot("ant", on=ladder)


@pytest.fixture
def bee(ladder):
    return make.bot("bee", on=ladder)
