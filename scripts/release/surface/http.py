"""What the site offers over HTTP: the API, its error codes, page addresses and metrics."""

import ast
import re
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from django.contrib.admindocs.views import simplify_regex
from django.test import Client
from django.urls import URLPattern, URLResolver, get_resolver
from prometheus_client.parser import text_string_to_metric_families

from scripts.release.surface.comparison import REQUIRES, Section

Schema = dict[str, Any]


def api_operations() -> Section:
    """Each operation of the OpenAPI schema. A named type is listed where it is used."""
    schema = _client().get("/api/v1/schema/", {"format": "json"}).json()
    types = schema["components"]["schemas"]
    return {
        f"{method.upper()} {re.sub('{[^}]*}', '{}', path)}": list(_operation(operation, types))
        for path, operations in schema["paths"].items()
        for method, operation in operations.items()
    }


def _operation(operation: Schema, types: Schema) -> Iterator[str]:
    yield f"named {operation['operationId']}"
    for parameter in operation.get("parameters", []):
        if parameter["in"] != "path":
            name = f"{parameter['in']} {parameter['name']}"
            yield from _fields(name, parameter["schema"], types)
            if parameter.get("required"):
                yield REQUIRES + name
    for media_type, body in operation.get("requestBody", {}).get("content", {}).items():
        yield f"reads {media_type}"
        yield from _fields("body", body["schema"], types)
        required = _resolve(body["schema"], types).get("required", [])
        yield from (f"{REQUIRES}body.{name}" for name in required)
    for status, response in operation["responses"].items():
        if status < "400":  # every error has one shape, which `error_codes` covers
            yield status
            for media_type, body in response.get("content", {}).items():
                yield f"{status} {media_type}"
                yield from _fields(status, body["schema"], types)


def _fields(path: str, schema: Schema, types: Schema) -> Iterator[str]:
    schema = _resolve(schema, types)
    if "enum" in schema:
        yield from (f"{path} = {value}" for value in schema["enum"])
    elif "properties" in schema:
        for name, inner in schema["properties"].items():
            yield from _fields(f"{path}.{name}", inner, types)
    elif "items" in schema:
        yield from _fields(f"{path}[]", schema["items"], types)
    elif parts := schema.get("allOf") or schema.get("oneOf") or schema.get("anyOf"):
        for part in parts:
            yield from _fields(path, part, types)
    else:
        yield f"{path}: {schema.get('type', 'any')}"


def _resolve(schema: Schema, types: Schema) -> Schema:
    return types[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def error_codes(source: Path) -> Section:
    """Each code that the source spells out or the framework sends, with its statuses."""
    statuses = {
        name: str(value.status)
        for name, value in vars(import_module("ladder.refusals")).items()
        if hasattr(value, "status")
    }
    nodes = [
        node
        for file in source.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
    ]
    body_makers = {
        node.name
        for node in nodes
        if isinstance(node, ast.FunctionDef)
        and _is_error_body(getattr(node.body[-1], "value", None))
    }
    section: Section = {}
    for node in nodes:
        if isinstance(node, ast.Call) and node.args:
            called = ast.unparse(node.func).rpartition(".")[2]
            if called in statuses:
                for code in _strings(node.args[0]):
                    section.setdefault(code, []).append(statuses[called])
            elif called in body_makers and isinstance(node.args[0], ast.Constant):
                section.setdefault(str(node.args[0].value), [])
    client = _client()
    for response in [
        client.get("/api/v1/no-such-route/"),
        client.post("/api/v1/bots/"),
        client.get("/api/v1/bots/", headers={"Authorization": "Bearer wrong"}),
        client.get("/api/v1/matches/", {"status": "wrong"}),
    ]:
        error = response.json()
        section.setdefault(error["code"], []).extend([str(response.status_code), *error])
    return section


def _is_error_body(node: ast.AST | None) -> bool:
    if not isinstance(node, ast.Dict):
        return False
    return {"code", "detail"} <= {text for key in node.keys if key for text in _strings(key)}


def _strings(node: ast.AST) -> Iterator[str]:
    for part in ast.walk(node):
        if isinstance(part, ast.Constant) and isinstance(part.value, str):
            yield part.value


def addresses() -> Section:
    """Every route, without the names of its blanks. Django's admin counts as one."""
    routes = _routes("", get_resolver().url_patterns)
    found = {re.sub("<[^>]*>", "{}", simplify_regex(route)) for route in routes}
    return {each: [] for each in found if not re.match(r"/admin/.|.*\[", each)}


def _routes(prefix: str, patterns: Iterable[URLPattern | URLResolver]) -> Iterator[str]:
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from _routes(route, pattern.url_patterns)
        else:
            yield route


def metrics() -> Section:
    families = text_string_to_metric_families(_client().get("/metrics").content.decode())
    return {
        family.name: [
            family.type,
            *(f"{k}={v}" for sample in family.samples for k, v in sample.labels.items()),
        ]
        for family in families
    }


def _client() -> Client:
    return Client(headers={"Host": "localhost"})
