from datetime import timedelta

import pytest
from django.utils import timezone

from tests.ladder import make


@pytest.fixture
def worker(db):
    """One match worker, which stays up however long the test takes."""
    return make.worker(seen_at=timezone.now() + timedelta(days=1))
