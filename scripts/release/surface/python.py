"""The names that Python modules offer, and how each may be called."""

import ast
import dis
import inspect
import pkgutil
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from scripts.release.surface.comparison import REQUIRES, Section

OUR_PACKAGES = ("games.", "bots.", "ladder.")


def packages(*names: str) -> Section:
    section: Section = {}
    for name in names:
        found = pkgutil.walk_packages(import_module(name).__path__, f"{name}.")
        for path in [name, *(each.name for each in found)]:
            if not path.endswith(".__main__"):
                section |= module_names(import_module(path))
    return section


def module_names(module: ModuleType) -> Section:
    """What the module defines or lists in `__all__`, and the members of its own classes."""
    source = ast.parse(Path(inspect.getfile(module)).read_bytes())
    offered = {*_defined(source), *getattr(module, "__all__", [])}
    names = [name for name in offered if not name.startswith("_") and name != "logger"]
    section: Section = {module.__name__: names}
    for name in names:
        value, path = getattr(module, name), f"{module.__name__}.{name}"
        if inspect.isclass(value) and _is_ours(value):
            section |= _class_names(path, value)
        elif callable(value) and inspect.isfunction(inspect.unwrap(value)):
            section[path] = list(arguments(value))
    return section


def arguments(function: Callable[..., Any]) -> Iterator[str]:
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.kind is parameter.VAR_POSITIONAL:
            yield "*args"
        elif parameter.kind is parameter.VAR_KEYWORD:
            yield "**kwargs"
        else:
            if parameter.kind is not parameter.KEYWORD_ONLY:
                yield f"argument {position}: {parameter.name}"
            if parameter.kind is not parameter.POSITIONAL_ONLY:
                yield f"{parameter.name}="
            if parameter.default is parameter.empty:
                yield REQUIRES + parameter.name


def _class_names(path: str, cls: type) -> Section:
    facts = [f"is a {base.__name__}" for base in cls.__mro__[1:-1] if base.__name__[0] != "_"]
    section = {path: facts}
    ours = [base for base in cls.__mro__ if _is_ours(base)]
    members = {name for base in ours for name in _members(base) if not name.startswith("_")}
    facts += [f".{name}" for name in members]
    for name in members:
        member = getattr(cls, name, None)
        if inspect.isfunction(member) or inspect.ismethod(member):
            section[f"{path}.{name}"] = list(arguments(member))
    has_fields = hasattr(cls, "_fields") or hasattr(cls, "__struct_fields__")
    if has_fields or any("__init__" in vars(base) for base in ours):
        facts += arguments(cls)
    return section


def _members(cls: type) -> Iterator[str]:
    """Its methods, fields and constants, and the attributes that its constructor sets."""
    yield from vars(cls)
    yield from inspect.get_annotations(cls)
    constructor = vars(cls).get("__init__")
    if inspect.isfunction(constructor) and constructor.__code__.co_filename.endswith(".py"):
        for step in dis.get_instructions(constructor):
            if step.opname == "STORE_ATTR":
                yield step.argval


def _defined(module: ast.Module) -> Iterator[str]:
    for node in module.body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                for part in ast.walk(target):
                    if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                        yield part.id


def _is_ours(cls: type) -> bool:
    return cls.__module__.startswith(OUR_PACKAGES)
