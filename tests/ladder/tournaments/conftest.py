import pytest

from tests.ladder import make


@pytest.fixture
def worker(db):
    return make.worker()
