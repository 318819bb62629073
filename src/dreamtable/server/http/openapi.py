"""The OpenAPI document, made from the routes' own declarations."""

import re
from collections.abc import Sequence
from importlib.metadata import version
from inspect import getdoc
from typing import Any

from msgspec.json import schema_components

from dreamtable.protocol.messages import Refused
from dreamtable.server.auth.access import COOKIE
from dreamtable.server.http.routing import Route

Json = dict[str, Any]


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

    text = {"schema": {"type": "string"}}
    in_path = re.findall(r"\{(\w+)\}", route.path)
    operation: Json = {
        "operationId": route.handler.__name__,
        "description": getdoc(route.handler),
        "parameters": [{"name": name, "in": "path", "required": True, **text} for name in in_path]
        + [
            {"name": name, "in": "query", "description": about, **text}
            for name, about in route.query.items()
        ],
        "security": [{"token": []}, {"browser": []}] if route.seated else [],
        "responses": {
            "200": {"description": "Done.", "content": content(route.reply)},
            "default": {"description": "Refused; nothing changed.", "content": content(Refused)},
        },
    }
    if route.body:
        operation["requestBody"] = {"required": True, "content": content(route.body)}
    return operation
