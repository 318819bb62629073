import pytest

from tests.support.api import running


@pytest.fixture
async def api(tmp_path):
    async with running(tmp_path) as api:
        yield api
