"""The OpenAPI document says what the server does."""

import pytest

from dreamtable.server.app import API
from dreamtable.server.http.openapi import document
from tests.server.test_workshop import picture as drawn
from tests.support.pictures import shown_by

OPERATIONS = {
    f"{method.upper()} {path}": operation
    for path, methods in document(API, "/")["paths"].items()
    for method, operation in methods.items()
}
GETS = [name for name in OPERATIONS if name.startswith("GET")]
VALUES = {"before": 2, "expression": "d6", "age": 30, "resting": 60, "heart_rate": 90, "need": 10}
VALUES |= {"at": "missions/mr-gravy"}


@pytest.mark.parametrize("name", [name for name in GETS if "handouts" not in name])
async def test_what_it_requires_is_needed_and_is_enough(api, name):
    (ana,), operation = await api.table("dreamscapes", ["Ana"]), OPERATIONS[name]
    picture = await shown_by(ana) if "{picture}" in name else None
    if "workshop/pictures" in name:
        edit = {"path": ["foes", "gull", "picture"], "value": drawn()}
        await ana.call("POST", "/workshop", {"edits": [edit]})
        await ana.call("POST", "/workshop/publish", {})
        picture = (await ana.call("GET", "/workshop"))[1]["pack"]["foes"]["gull"]["picture"]["id"]
    if name.endswith("{table}/file"):
        await ana.call("POST", "/saving")
    path = name.split()[1].format(table=ana.opened["table"], game="dreamscapes", picture=picture)
    asked = [each for each in operation["parameters"] if each["in"] == "query"]
    needed = {each["name"]: VALUES[each["name"]] for each in asked if each["required"]}
    # A roll needs one of two parameters, which OpenAPI cannot say.
    either = {"need": 10} if path.endswith("/roll") else {}
    content = operation["responses"].get("200", {}).get("content")

    async def status(query, token=ana.token):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        async with api.session.get(api.url + path, headers=headers, params=query | either) as reply:
            assert reply.status != 200 or reply.content_type in content
            return reply.status

    if "101" in operation["responses"]:
        assert "200" not in operation["responses"]
        async with ana.live() as live:
            assert live.now
    else:
        assert await status(needed) == 200
    for left_out in needed:
        assert await status({key: needed[key] for key in needed.keys() - {left_out}}) == 400
    needs_key = bool(operation["security"]) and {} not in operation["security"]
    assert (await status(needed, token=None) == 401) == needs_key


def test_the_list_of_tables_takes_a_key_and_numbers_are_numbers():
    assert OPERATIONS["GET /api/tables"]["security"] == [{"token": []}, {"browser": []}, {}]
    for operation in OPERATIONS.values():
        for each in operation["parameters"]:
            if each["name"] in ("after", "before", "age", "players"):
                assert each["schema"] == {"type": "integer"}
    export = OPERATIONS["GET /api/tables/{table}/export"]["responses"]["200"]["content"]
    assert {"application/json", "application/pdf"} < export.keys()
