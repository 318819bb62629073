"""What must stay true of a stored game in every release. Wording and layout are free to change."""

import msgspec

from dreamtable.catalogue import game_named
from dreamtable.table.events import EVENTS

VIEW = ("stage", "seats", "names", "paused", "locked", "boundaries", "options", "ending", "round")
TEARS = ("beads_spent", "candles_lit")
AGENT = ("name", "heart_rate", "hp", "status")


def essentials(view, journal):
    return {
        "view": {key: view[key] for key in (*VIEW, *TEARS) if key in view},
        "card": (view["private"] or {}).get("card"),
        "agents": [{key: agent[key] for key in AGENT} for agent in view.get("agents", ())],
        "talk": [
            [line["seat"], line["text"]] for line in journal if line["kind"] in ("chat", "whisper")
        ],
    }


def defaults(game):
    """A field at its default is not stored, so a changed default would rewrite old games."""
    return {
        kind.__struct_config__.tag: {
            field.encode_name: msgspec.json.decode(msgspec.json.encode(field.default, enc_hook=str))
            for field in msgspec.structs.fields(kind)
            if field.default is not msgspec.NODEFAULT
        }
        for kind in (*EVENTS, *game_named(game).events)
    }


def missing_from(new, old, path=""):
    """The places where `new` lacks something of `old`. It may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        pairs = [(key, new.get(key, msgspec.UNSET), value) for key, value in old.items()]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        pairs = zip(range(len(old)), new, old, strict=True)
    else:
        return [] if new == old else [path]
    return [place for key, now, was in pairs for place in missing_from(now, was, f"{path}/{key}")]
