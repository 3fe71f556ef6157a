"""What other programs rely on, as lines of text, so that a release's lines can be looked for in a later one."""

import inspect
import re
from dataclasses import MISSING, fields, is_dataclass
from enum import EnumType
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import get_args, get_type_hints

import typer
from pydantic import TypeAdapter

from topboard.tournament.registry import COMMANDS, FACTS
from topboard_server.access.keys import Keys
from topboard_server.cli.application import application

MANUAL = Path(__file__).parents[2] / "docs" / "reference" / "python.md"
LIMITS = ("minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems")
CLIENTS = ("Connection", "Viewer", "Table", "Director")


def surface(openapi, python_names=None):
    """`python_names` are those of a release; without them, those that the manual gives now."""
    return {
        "routes": list(routes(openapi)),
        "schemas": sorted(openapi["components"]["schemas"]),
        "commands": list(union(openapi, "Command")),
        "messages": [*union(openapi, "ClientMessage"), *union(openapi, "ServerMessage")],
        "facts": list(facts()),
        "refusals": refusal_codes(),
        "cli": list(command_line()),
        "python": [line for name in python_names or documented_names() for line in python_object(name)],
        "table_codes": list(table_codes()),
    }


def routes(openapi):
    for path, methods in openapi["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {path}"
            yield f"{route} is {operation['operationId']}"
            yield from (f"{route} for {role}" for role in operation.get("x-roles", ()))
            yield from (f"{route} takes {each['name']} in {each['in']}" for each in operation.get("parameters", ()))


def union(openapi, name):
    schemas = openapi["components"]["schemas"]
    for kind, reference in schemas[name]["discriminator"]["mapping"].items():
        own = schemas[reference.rpartition("/")[2]]
        yield from (f"{kind} from {role}" for role in own.get("x-roles", ()))
        yield from shape(kind, own, schemas, LIMITS)


def facts():
    for name, kind in FACTS.items():
        schema = TypeAdapter(kind).json_schema()
        yield from shape(name, schema, schema.get("$defs", {}), ())


def shape(path, schema, definitions, limits):
    """The required fields share a line, since one more of them would break a sender."""
    if "default" in schema:
        yield f"{path} defaults to {schema['default']!r}"
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]]
    if "type" in schema:
        yield f"{path} is {schema['type']}"
    yield from (
        f"{path} may be {value!r}" for value in schema.get("enum", [schema["const"]] if "const" in schema else ())
    )
    yield from (f"{path} has {limit} {schema[limit]:g}" for limit in limits if limit in schema)
    if "properties" in schema:
        yield f"{path} requires {sorted(schema.get('required', ()))}"
    parts = [(f"{path}.{name}", part) for name, part in schema.get("properties", {}).items()]
    parts += [(path, part) for part in schema.get("anyOf", ())]
    parts += [(f"{path}[{place}]", part) for place, part in enumerate(schema.get("prefixItems", ()))]
    parts += [
        (f"{path}[]", schema[key]) for key in ("items", "additionalProperties") if isinstance(schema.get(key), dict)
    ]
    for inner, part in parts:
        yield from shape(inner, part, definitions, limits)


def refusal_codes():
    sources = (
        path for package in ("topboard", "topboard_server", "topboard_workers") for path in files(package).rglob("*.py")
    )
    raised = r'(?:RefusalError|NotYetKnownError)\(\s*"(\w+)"'
    return sorted({code for path in sources for code in re.findall(raised, path.read_text("utf-8"))})


def command_line():
    root = typer.main.get_command(application())
    for name, command in {"topboard": root, **root.commands}.items():
        yield f"{name} requires {[each.name for each in command.params if each.required]}"
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        yield from (f"{name} argument {place} is {each.name}" for place, each in enumerate(arguments, 1))
        for option in (each for each in command.params if each not in arguments):
            kind = "flag" if option.is_flag else f"option{'s' * option.multiple}"
            for flag in (*option.opts, *option.secondary_opts):
                yield f"{name} {flag}: {kind}, by default {option.default!r}, from {option.envvar}"
                yield from (f"{name} {flag} may be {choice}" for choice in choices(command.callback, option.name))


def choices(function, parameter):
    kind = get_type_hints(inspect.unwrap(function))[parameter]
    return [each.value for part in get_args(kind) or [kind] if isinstance(part, EnumType) for each in part]


def documented_names():
    text = MANUAL.read_text("utf-8")
    listed = re.findall(r"^\| `(topboard[\w.]*)` \| (.*) \|$", text, re.MULTILINE)
    listed += re.findall(r"^from (topboard[\w.]*) import (.*)$", text, re.MULTILINE)
    names = [f"{module}:{name}" for module, names in listed for name in re.findall(r"\w+", names)]
    names += [f"topboard_clients:{name}" for name in (*CLIENTS, *re.findall(r"^\| `([A-Z]\w+\.\w+)` \|", text, re.M))]
    return sorted({*names, *(f"topboard.commands:{kind.__name__}" for kind in COMMANDS.values())})


def python_object(name):
    module, _, path = name.partition(":")
    found = import_module(module)
    for part in path.split("."):
        found = getattr(found, part)
    yield name
    if found is COMMANDS:
        yield from (f"{name} has {wire} as {kind.__name__}" for wire, kind in found.items())
    elif is_dataclass(found):
        yield from (f"{name} takes {each.name}" for each in fields(found))
        yield f"{name} requires {[f.name for f in fields(found) if f.default is f.default_factory is MISSING]}"
    elif inspect.isfunction(call := found.__init__ if isinstance(found, type) else getattr(found, "__func__", found)):
        parameters = inspect.signature(call).parameters.values()
        for place, each in enumerate(parameters):
            yield f"{name} takes {each.name} {'by name' if each.kind == each.KEYWORD_ONLY else f'in place {place}'}"
        yield f"{name} requires {[each.name for each in parameters if each.default is each.empty]}"


def table_codes():
    for key in ("a-key-for-the-tests", "nøkkel med mellomrom"):
        for table, generation in (("1", 0), ("1", 2), ("B12", 0), ("screen", 0)):
            yield f"{key}, table {table}, generation {generation}: {Keys(key).code('0123456789', table, generation)}"
