"""The OpenAPI document, made from the routes' own declarations."""

import re
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from inspect import getdoc
from typing import Any

from msgspec.json import schema, schema_components

from dreamtable.protocol.messages import Refused
from dreamtable.server.http.access import COOKIE
from dreamtable.server.http.routing import Query, Route

Json = dict[str, Any]

_KEYS: list[Json] = [{"token": []}, {"browser": []}]


def document(routes: Sequence[Route], base: str) -> Json:
    """Describe these routes, as served under `base`."""
    named = [Refused, *(kind for route in routes for kind in (route.body, route.reply))]
    kinds = [kind for kind in dict.fromkeys(named) if kind and not isinstance(kind, str)]
    references, components = schema_components(kinds, ref_template="#/components/schemas/{name}")
    schemas = dict(zip(kinds, references, strict=True))
    paths: dict[str, Json] = {}
    for route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Dreamtable", "version": version("dreamtable")},
        "servers": [{"url": base}],
        "paths": paths,
        "components": {
            "schemas": components,
            "securitySchemes": {
                "token": {"type": "http", "scheme": "bearer"},
                "browser": {"type": "apiKey", "in": "cookie", "name": COOKIE},
            },
        },
    }


def _operation(route: Route, schemas: dict[Any, Json]) -> Json:
    def content(kind: Any) -> Json:
        return (
            {kind: {}} if isinstance(kind, str) else {"application/json": {"schema": schemas[kind]}}
        )

    done: Json = {"description": "Done.", "content": content(route.reply)}
    done["content"] |= {media: {} for media in route.or_media}
    if route.socket:
        done = {"description": "A WebSocket is open.", "x-frames": schemas[route.reply]}
    operation: Json = {
        "operationId": route.handler.__name__,
        "description": getdoc(route.handler),
        "parameters": list(_parameters(route)),
        "security": _KEYS if route.seated else [*_KEYS, {}] if route.knows_caller else [],
        "responses": {
            "101" if route.socket else "200": done,
            "default": {"description": "Refused; nothing changed.", "content": content(Refused)},
        },
    }
    if route.body:
        operation["requestBody"] = {"required": True, "content": content(route.body)}
    return operation


def _parameters(route: Route) -> Iterator[Json]:
    for name in re.findall(r"\{(\w+)\}", route.path):
        yield {"name": name, "in": "path", "required": True, "schema": schema(str)}
    for name, query in route.query.items():
        about, kind, required = Query(query) if isinstance(query, str) else query
        yield {
            "name": name,
            "in": "query",
            "description": about,
            "required": required,
            "schema": schema(kind),
        }
