import pytest

from tests.support.browser import NAME, Devices, chromium
from tests.support.process import Server


# Not for the whole run: Playwright holds this thread's event loop, which async tests need.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, "--allow-host", NAME) as server:
        yield server


@pytest.fixture
def devices(browser, server):
    devices = Devices(browser, f"http://{NAME}:{server.port}/")
    yield devices
    devices.close()
    assert devices.faults == []
