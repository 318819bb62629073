"""Reading an agent who was saved at another table."""

from typing import Any

import msgspec
from msgspec.structs import FieldInfo, fields, replace

from dreamtable.core.fields import LINE_LENGTH, NAME_LENGTH, read_value, text
from dreamtable.core.message import Text, joined, listed, msg, number
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import quoted
from dreamtable.games.dreamscapes.model.agent import FILE_FORMAT, FILE_VERSION, AgentFile
from dreamtable.games.dreamscapes.model.checks import D20
from dreamtable.games.dreamscapes.model.recruiting import NAME, optional_abilities
from dreamtable.games.dreamscapes.model.words import ATTRIBUTES
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack

MOST_MISSIONS = 10_000
MOST_GEAR = 6
BELONGINGS_LENGTH = 600
BELONGINGS = text(
    "text",
    msg("Their own gear"),
    BELONGINGS_LENGTH,
    required=False,
    hint=msg("Whatever they have picked up or brought from home. Everyone can read it."),
)

_ITEM = text("gear", msg("Gear"), required=False)
_NOT_AN_AGENT = msg("It is not a saved agent. Choose a file made by “Save this agent”.")


def read_agent_file(pack: DreamscapesPack, saved: str) -> AgentFile:
    """A saved agent, checked against this table's pack."""
    entries = _entries(saved.removeprefix("\ufeff"))
    values = {field.name: _entry(entries, field) for field in fields(AgentFile)}
    file = AgentFile(**values)
    if not file.name.strip():
        raise _bad_file(msg("It has no “{key}”.", key="name"))
    gear = (read_value(_ITEM, item[:LINE_LENGTH]) for item in file.gear)
    file = replace(
        file,
        name=read_value(NAME, file.name[:NAME_LENGTH]),
        playbook=file.playbook.strip().lower(),
        version=FILE_VERSION,
        gear=tuple(filter(None, gear)),
        belongings=read_value(BELONGINGS, file.belongings[:BELONGINGS_LENGTH]) or "",
    )
    _check(pack, file)
    return file


def _entries(saved: str) -> dict[str, Any]:
    try:
        entries = msgspec.json.decode(saved, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError):
        damaged = msg("It has been cut short or damaged. Save the agent again.")
        raise _bad_file(damaged if FILE_FORMAT in saved else _NOT_AN_AGENT) from None
    if entries.get("format") != FILE_FORMAT:
        raise _bad_file(_NOT_AN_AGENT)
    version = next(field for field in fields(AgentFile) if field.name == "version")
    if _entry(entries, version) > FILE_VERSION:
        raise _bad_file(msg("It was saved by a newer Dreamtable than this one."))
    return entries


def _entry(entries: dict[str, Any], field: FieldInfo) -> Any:
    key = field.encode_name
    if key not in entries:
        if field.required:
            raise _bad_file(msg("It has no “{key}”.", key=key))
        return field.default
    try:
        return msgspec.convert(entries[key], field.type, strict=False)
    except msgspec.ValidationError:
        causes: dict[object, Text] = {
            int: msg("Its “{key}” must be a whole number.", key=key),
            bool: msg("Its “{key}” must be true or false.", key=key),
            tuple[str, ...]: msg("Its “{key}” must be a list of texts.", key=key),
        }
        otherwise = msg("Its “{key}” must be text.", key=key)
        raise _bad_file(causes.get(field.type, otherwise)) from None


def _check(pack: DreamscapesPack, file: AgentFile) -> None:
    """Refuse the dead, and an agent whom this pack could not have made."""
    if file.deceased:
        raise _bad_file(msg("{name} died on a mission, and the file is closed.", name=file.name))
    _check_among("class", file.playbook, list(pack.classes))
    playbook, ages = pack.classes[file.playbook], pack.heart.ages
    _check_among("resting", str(file.resting), [str(rate) for rate in pack.heart.resting])
    _check_within("age", file.age, ages[0], ages[-1])
    _check_within("missions", file.missions, 0, MOST_MISSIONS)
    for name in ATTRIBUTES:
        _check_within(name, getattr(file, name), 1, D20)
    if file.ability is not None:
        _check_among("ability", file.ability, optional_abilities(playbook))
    for advance in file.advances:
        _check_among("advances", advance, list(playbook.advances))
    if len(set(file.advances)) < len(file.advances):
        raise _bad_file(msg("It takes the same advance twice."))
    if len(file.gear) > MOST_GEAR:
        raise _bad_file(msg("It has more gear than the {n} items an agent can carry.", n=MOST_GEAR))


def _check_among(key: str, value: str, known: list[str]) -> None:
    if value in known:
        return
    blanks = {"key": key, "value": quoted(value)}
    if not known:
        raise _bad_file(msg("It gives {value} for “{key}”, and this class has none.", **blanks))
    raise _bad_file(
        msg(
            "It gives {value} for “{key}”, and this table has {known}.",
            known=listed(known),
            **blanks,
        )
    )


def _check_within(key: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        blanks = {"key": key, "value": quoted(value), "low": low, "high": number(high)}
        raise _bad_file(msg("Its “{key}” is {value}, outside {low} to {high}.", **blanks))


def _bad_file(cause: Text) -> Refusal:
    return Refusal("bad_agent", joined(msg("That agent file cannot be used here."), cause))
