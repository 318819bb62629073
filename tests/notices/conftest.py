import pytest

from dreamtable.server.notices import outbox, sender
from tests.support.api import running
from tests.support.services import Service


@pytest.fixture(autouse=True)
def in_a_hurry(monkeypatch):
    monkeypatch.setattr(outbox, "GRACE_SECONDS", 0)
    monkeypatch.setattr(sender, "RETRY_SECONDS", (0.01, 0.01, 0.01, 0.05))


@pytest.fixture
def service():
    with Service() as service:
        yield service


@pytest.fixture
async def api(tmp_path, service, caplog):
    async with running(tmp_path, notice_hosts=(service.url,)) as api:
        yield api
    assert not [each for each in caplog.get_records("call") if each.exc_info]
