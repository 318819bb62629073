"""Campaigns, packs and pictures of any size, made from seeds."""

from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image

import dreamtable
from dreamtable.games.dreamscapes.dreams.generator import generate
from dreamtable.packs import builtin
from dreamtable.packs.writing import as_toml
from dreamtable.workshop.parts import document_of

GAME = "dreamscapes"


def save_campaign(folder, missions):
    """Four people play rolled missions with no GM, as stand-ins would. The host is Ana."""
    table = dreamtable.Table(GAME, "Ana", "Bo", "Cy", "Di", options={"gm": "none"}, seed=1)
    dice = Random(1)
    for number in range(missions):
        for seat in table.seats:
            if not seat.view["private"]["agents"]:
                seat.do("roll_up_agent")
        table.host.do("next_mission" if number else "start", mission="*new")
        while found := _next_move(table._table, dice):
            table._move(*found)
    # Stored in one commit, since a flush for each move would take minutes.
    table._save.begin(Path(folder))
    table.close()
    return folder


def _next_move(engine, dice):
    views, pack = engine.views, engine.membership.sitting.pack
    for seat in (*views.waiting_on, *engine.membership.members):
        own = views.of(seat)
        if move := engine.game.stand_in(pack, views.public, own.private, own.game_offers, dice):
            return seat, move
    return None


def pack_text(missions):
    """A pack file that adds rolled missions, `ours-0` and so on."""
    rolled = {f"ours-{n}": generate(builtin(GAME), Random(n)) for n in range(missions)}
    return as_toml({"game": GAME, "missions": document_of(rolled)})


def picture(megapixels, format="JPEG", seed=0, mode="RGB", grain=8, **how):
    """An image file, four by three, of random blots that are `grain` pixels across."""
    width = int((megapixels * 1e6 * 4 / 3) ** 0.5)
    size = (width, width * 3 // 4)
    small = (size[0] // grain, size[1] // grain)
    blots = Image.frombytes(mode, small, Random(seed).randbytes(small[0] * small[1] * len(mode)))
    smooth = Image.Resampling.BILINEAR if format == "JPEG" else Image.Resampling.NEAREST
    blots.resize(size, smooth).save(out := BytesIO(), format, **how)
    return out.getvalue()
