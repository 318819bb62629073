"""The note that is read before sitting down."""

import pytest

from dreamtable.catalogue import GAMES, game_named
from dreamtable.packs import builtin

GRAVEST = {"suicide": "suicide", "harm-to-children": "child"}


@pytest.mark.parametrize("id", GAMES)
def test_it_warns_of_the_gravest_topics_in_the_built_in_pack(id):
    game = game_named(id)
    tagged = game.topics(builtin(id)).tagged
    unsaid = [
        t for t, word in GRAVEST.items() if t in tagged and word not in str(game.content_note)
    ]
    assert unsaid == []
