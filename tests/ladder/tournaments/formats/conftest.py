import pytest


@pytest.fixture(autouse=True)
def sent():
    """Stands in for the site's fixture, so that the formats are tested with no database."""
