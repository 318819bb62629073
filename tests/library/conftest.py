import pytest

import dreamtable
from tests.support.process import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture(params=["local", "hosted"])
def seat_people(request):
    """Seats at a new table of either sort, so that one test holds both to one interface."""

    def local(game, *names, **more):
        return dreamtable.Table(game, *names, **more).seats

    def hosted(game, name, *others, **more):
        url = request.getfixturevalue("server").url
        host = dreamtable.Server(url).new_table(game, name, **more)
        return host, *(dreamtable.join(host.invite, other) for other in others)

    return local if request.param == "local" else hosted
