import pytest

from bots.packages import Workshop
from tests.bots.hosting import require_sandbox


@pytest.fixture(scope="session")
def data_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="session")
def workshop(data_folder):
    """A workshop as the site has it, with its cache inside the secret data folder."""
    require_sandbox()
    return Workshop(data_folder / "cache", secrets=[data_folder])


@pytest.fixture(scope="session")
def unconfined(data_folder):
    """The control: the same cache and the same bots, without the sandbox."""
    return Workshop(data_folder / "cache", confined=False)
