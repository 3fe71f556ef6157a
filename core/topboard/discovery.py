"""Folders in which each module adds something of one kind: commands, pages, queries, routes."""

import importlib
import pkgutil
from types import ModuleType


def modules_of(package: str) -> list[ModuleType]:
    folder = importlib.import_module(package).__path__
    names = sorted(module.name for module in pkgutil.iter_modules(folder) if not module.name.startswith("_"))
    return [importlib.import_module(f"{package}.{name}") for name in names]
