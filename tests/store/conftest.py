import pytest

from tests.support.api import running
from tests.support.data import Operator


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
async def api(data):
    async with running(data) as api:
        yield api


@pytest.fixture
def operator(capsys):
    return Operator(capsys)
